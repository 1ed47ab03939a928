#include "ui/course/catalogue.h"

#include "ui/course/course.h"
#include "ui/course/own_words.h"
#include "ui/explore/controls.h"
#include "ui/explore/views.h"
#include "ui/inspector/inspector.h"
#include "ui/lessons/common/controls.h"
#include "ui/library/model_paths.h"
#include "ui/library/models.h"
#include "ui/own/controls.h"
#include "ui/own/slide.h"
#include "ui/sandbox/controls.h"
#include "ui/sandbox/view.h"
#include "ui/train/view.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

std::optional<Scene> moved(const Slide& slide, int direction) {
    Scene scene = slide.scene;
    if (!slide.answer.isEmpty() && scene.answerRevealed == (direction < 0)) {
        scene.answerRevealed = direction > 0;
        return scene;
    }
    const QStringList ids = courseStepIds();
    const qsizetype here = ids.indexOf(scene.step);
    if (here < 0 || here + direction < 0 || here + direction >= ids.size())
        return std::nullopt;
    scene.setStep(ids[here + direction]);
    if (const Control* slider = slide.walkedSlider())
        scene.controls.remove(slider->name);
    if (direction > 0)
        scene.controls[enteredByNext] = true;
    return scene;
}

std::optional<Scene> walkedOrMoved(const Slide& slide, int direction) {
    if (const Control* slider = slide.walkedSlider()) {
        const double next = slider->value.toDouble() + direction * slider->step;
        if (next >= slider->low && next <= slider->high) {
            Scene scene = slide.scene;
            scene.controls[slider->name] = next;
            return scene;
        }
    }
    return moved(slide, direction);
}

/// For the steps that have no slider of their own to refuse them. What suits the bundled Transformer passes:
/// in format 1 it could be left over from a step that showed that model.
void requireLayerAndHead(const Slide& slide) {
    const ModelPtr shown = slide.traces.empty() ? nullptr : slide.traces.front()->model();
    if (!shown)
        return;
    const auto require = [&](const Integer& control, int (*count)(const ModelInfo&)) {
        const int value = control.in(slide.scene).value_or(0), last = std::max(0, count(shown->info()) - 1);
        if (value < 0 ||
            (value > last && value >= count(openModel(BundledModel{slide.scene.pair}.name())->info())))
            throw Error("“%1” is %2, but this model has only %3 to %4.", control.name, value, 0, last);
    };
    require(lessons::controls::layer,
            [](const ModelInfo& info) { return std::max(info.encoderLayers, info.decoderLayers); });
    require(lessons::controls::head, [](const ModelInfo& info) { return info.heads; });
}

} // namespace

QStringList courseStepIds() {
    static const QStringList all = [] {
        QStringList ids;
        for (const Chapter& lesson : course())
            for (const Step& step : lesson.steps)
                ids << lesson.idOf(step);
        return ids;
    }();
    return all;
}

const Step& stepNamed(const QString& id) {
    // It draws on no Page: see own::slideOf.
    static const Chapter ownSlides{own::chapter, "", {{"slide", "", "", nullptr}}};
    std::vector<const Chapter*> chapters{&exploreViews(), &sandboxChapter(), &trainChapter(), &ownSlides};
    for (const Chapter& lesson : course())
        chapters.push_back(&lesson);
    for (const Chapter* chapter : chapters)
        for (const Step& step : chapter->steps)
            if (chapter->idOf(step) == id)
                return step;
    throw Error("There is no step “%1”. “attnlab steps” lists them.", id);
}

Slide buildSlide(const Scene& scene, const PageSetup& setup, const StopRequested& stop,
                 const QString& ownTitle) {
    return buildSlideWorded(scene, setup, stop, {ownTitle});
}

Slide buildSlideWorded(const Scene& scene, const PageSetup& setup, const StopRequested& stop,
                       const OwnWords& words) {
    if (scene.step == own::stepId)
        return own::slideOf(scene, setup, words.title);
    const Step& step = stepNamed(scene.step);
    const bool inCourse = courseStepIds().contains(scene.step);
    // No step may go on without a checkpoint that won't open.
    if (inCourse && usesModel(scene) && !scene.model.isEmpty() && !bundledModel(scene.model))
        openModel(scene.model, stop);
    Page page(scene, setup, i18n(step.title), stop);
    for (int number = 1; const Chapter& lesson : course()) {
        if (scene.chapter() == lesson.name) {
            const QString name = i18n("Lesson %1 · %2", number, i18n(lesson.title));
            page.locate(step.road == Road::Deeper ? i18n("%1 · going deeper", name) : name, step.about);
        }
        ++number;
    }
    step.draw(page);
    if (words.caption && !scene.answerRevealed)
        page.setCaption(*words.caption);
    Slide slide = std::move(page).finish(words.title);
    if (std::ranges::count(slide.traces, nullptr) > 0)
        throw std::logic_error("The Sources that may be absent must come last in " +
                               scene.step.toStdString());
    if (inCourse)
        requireLayerAndHead(slide);
    if (setup.onScreen && scene.chapter() != exploreViews().name)
        slide.inspector = inspectorFor(slide);
    return slide;
}

std::optional<Scene> sceneAfter(const Slide& slide) {
    return walkedOrMoved(slide, 1);
}

std::optional<Scene> sceneBefore(const Slide& slide) {
    return walkedOrMoved(slide, -1);
}

} // namespace attnlab
