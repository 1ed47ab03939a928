#include "ui/course/travel.h"

#include "core/families/model_files.h"
#include "ui/course/catalogue.h"
#include "ui/course/route.h"
#include "ui/course/travel_marks.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/words/resources.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab::travel {
namespace {

QJsonObject stopJson(const Slide& slide) {
    QJsonArray notices;
    for (const Notice& notice : slide.notices)
        if (notice.drawn)
            notices << notice.text;
    QJsonObject stop{{"answerRevealed", slide.scene.answerRevealed},
                     {"title", slide.title},
                     {"caption", slide.caption},
                     {"notes", slide.notes},
                     {"answer", slide.answer},
                     {"notices", notices},
                     {"light", packed(slide.figure)},
                     {"dark", packed(buildSlide(slide.scene, {.theme = &darkTheme()}).figure)}};
    if (const Control* slider = slide.walkedSlider()) {
        stop["value"] = slider->value;
        stop["readout"] = slider->readout;
    }
    return stop;
}

/// The slide at rest, and then at each other value of its slider that Next stops at.
void addStops(QJsonObject& figure, const Slide& rest) {
    QJsonArray stops = figure.value("stops").toArray() << stopJson(rest);
    if (const Control* slider = rest.walkedSlider()) {
        figure["slider"] = QJsonObject{{"name", slider->name},
                                       {"label", slider->label},
                                       {"low", slider->low},
                                       {"high", slider->high},
                                       {"step", slider->step}};
        std::optional<SlidePlace> at = SlidePlace{rest.scene};
        at->scene.controls[slider->name] = slider->low;
        while (at && at->scene.step == rest.scene.step &&
               at->scene.answerRevealed == rest.scene.answerRevealed) {
            const Slide slide = buildSlide(at->scene);
            if (at->scene.controls.value(slider->name) != slider->value)
                stops << stopJson(slide);
            at = nextPlace(slide, {}, std::nullopt, 1);
        }
    }
    figure["stops"] = stops;
}

QJsonObject drawFigure(Scene scene) {
    QJsonObject figure;
    const Slide rest = buildSlide(scene = atRest(scene));
    addStops(figure, rest);
    if (!rest.answer.isEmpty()) {
        scene.answerRevealed = !scene.answerRevealed;
        addStops(figure, buildSlide(scene));
    }
    return figure;
}

QJsonObject rememberedFigure(const LectureSlide& slide) {
    std::vector<ModelFiles> files; // A folder may hold new weights since the last save.
    for (const QString& model : outsideModels(slide))
        if (const std::optional<QString> folder = modelFolder(model))
            files.push_back(modelFilesIn(toPath(*folder)));
    return remembered(
        keyOf(stampOf(slide), files, language()), [&] { return drawFigure(slide.scene()); },
        [](const QJsonObject& figure) { return Cost{bytesOf(QJsonDocument(figure).toJson())}; });
}

} // namespace

SavedFigures drawFigures(const Lecture& lecture) {
    SavedFigures figures;
    for (const LectureSlide& slide : lecture.slides) {
        try {
            if (!outsideModels(slide).isEmpty() && lackedBy(slide).isEmpty())
                figures.insert(stampOf(slide), rememberedFigure(slide));
        } catch (const Error&) {
            // The slide says itself why it can't be drawn, and the others can still travel.
        }
    }
    return figures;
}

Lecture withFigures(Lecture lecture, const SavedFigures& drawn) {
    SavedFigures own;
    for (const LectureSlide& slide : std::as_const(lecture.slides))
        if (const QJsonObject figure = savedFigureOf(slide); !figure.isEmpty())
            own.insert(stampOf(slide), figure);
    for (LectureSlide& slide : lecture.slides) {
        const QString stamp = outsideModels(slide).isEmpty() ? QString() : stampOf(slide);
        const LectureSlide changed = withSavedFigure(slide, drawn.value(stamp, own.value(stamp)));
        if (changed != slide && slide.readableScene()) // What this version can't read stays as it is.
            slide = changed;
    }
    return lecture;
}

} // namespace attnlab::travel
