#include "ui/course/lecture_slide.h"

#include "ui/course/catalogue.h"
#include "ui/course/own_words.h"
#include "ui/course/travel.h"
#include "ui/own/slide.h"

namespace attnlab {
namespace {

bool showsWholeCaption(const Slide& slide) {
    return !slide.figure.cutShort.contains(slide.caption) &&
           std::ranges::any_of(slide.figure.marks,
                               [](const Mark& mark) { return mark.key.startsWith("caption"); });
}

Slide captionedSlide(const Scene& scene, const LectureSlide& prepared, const QString& title, PageSetup setup,
                     const StopRequested& stop) {
    if (travel::showsSavedFigure(prepared))
        return travel::savedSlide(prepared, scene, setup);
    OwnWords words{title};
    if (const QString caption = ownCaption(prepared).simplified();
        hidesCaption(prepared) || !caption.isEmpty())
        words.caption = hidesCaption(prepared) ? QString() : caption;
    if (!words.caption || scene.answerRevealed || isOwnSlide(prepared))
        return buildSlideWorded(scene, setup, stop, words);
    setup.caption = setup.caption && !hidesCaption(prepared);
    Slide slide = buildSlideWorded(scene, setup, stop, words);
    if (setup.caption && !showsWholeCaption(slide)) {
        setup.caption = false;
        slide = buildSlideWorded(scene, setup, stop, words);
        own::appendCaption(slide);
    }
    return slide;
}

Slide wordedSlide(const Scene& scene, const LectureSlide& prepared, const PageSetup& setup,
                  const StopRequested& stop) {
    const QString title = prepared.title().simplified(), markdown = prepared.json()["markdown"].toString();
    if (markdown.isEmpty() || isOwnSlide(prepared))
        return captionedSlide(scene, prepared, title, setup, stop);
    return own::figureWithWords(
        markdown, prepared.json()["pictures"].toObject(), title, setup,
        [&](const PageSetup& room) { return captionedSlide(scene, prepared, title, room, stop); });
}

} // namespace

Slide buildSlideAt(const SlidePlace& slidePlace, const Lecture& lecture, const PageSetup& setup,
                   const StopRequested& stop) {
    const Scene& scene = slidePlace.scene;
    if (!slidePlace.position) {
        const std::optional<int> row = slideWordedOn(scene, lecture);
        return row ? wordedSlide(scene, lecture.slides[*row], setup, stop) : buildSlide(scene, setup, stop);
    }
    const LectureSlide& prepared = lecture.slides[*slidePlace.position];
    try {
        Slide slide = prepared.scene().step == scene.step ? wordedSlide(scene, prepared, setup, stop)
                                                          : buildSlide(scene, setup, stop);
        if (!prepared.notes().isEmpty())
            slide.notes = (prepared.notes() + "\n\n" + slide.notes).trimmed();
        return slide;
    } catch (const Error& failure) {
        // What was typed in class is no fault of the file's.
        if (const int line = prepared.json()["line"].toInt();
            line > 0 && prepared.json()["scene"]["text"] == scene.text)
            throw Error("Line %1: %2", line, describe(failure));
        throw;
    }
}

} // namespace attnlab
