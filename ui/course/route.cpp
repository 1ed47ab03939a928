#include "ui/course/route.h"

#include "ui/course/catalogue.h"

namespace attnlab {
namespace {

/// A slide is walked back no further than it was prepared, and on only if the next slide doesn't do that.
bool mayWalk(const Slide& slide, const Lecture& lecture, int position, int direction) {
    if (direction > 0)
        return position + 1 == lecture.size() ||
               placeOfSlide(lecture, position + 1, {}).scene.step != slide.scene.step;
    const Scene prepared = placeOfSlide(lecture, position, {}).scene;
    const Control* slider = slide.walkedSlider();
    if (slider && slider->value.toDouble() > slider->low)
        return slider->value.toDouble() > prepared.controls[slider->name].toDouble(slider->low);
    return !prepared.answerRevealed;
}

/// The next of at most `mostSliderStops` evenly spread values, which include both ends.
double stopBeyond(const Control& slider, int direction) {
    const int notches = qRound((slider.high - slider.low) / slider.step);
    const int strides = std::min(notches, mostSliderStops - 1);
    const int here = qRound((slider.value.toDouble() - slider.low) / slider.step);
    int stop = direction > 0 ? 0 : strides;
    while ((stop * notches / strides - here) * direction <= 0)
        stop += direction;
    const int notch = stop * notches / strides;
    return slider.low + notch * slider.step;
}

/// The course's own move, with a walk along the slider lengthened to a stride.
std::optional<Scene> sceneInCourse(const Slide& slide, int direction) {
    std::optional<Scene> scene = direction > 0 ? sceneAfter(slide) : sceneBefore(slide);
    const Control* slider = slide.walkedSlider();
    if (scene && slider && scene->step == slide.scene.step &&
        scene->answerRevealed == slide.scene.answerRevealed)
        scene->controls[slider->name] = stopBeyond(*slider, direction);
    return scene;
}

} // namespace

SlidePlace placeOfSlide(const Lecture& lecture, int position, const Scene& fallback) {
    return {lecture.slides[position].readableScene().value_or(fallback), position};
}

std::optional<SlidePlace> nextPlace(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                    int direction) {
    std::optional<Scene> inCourse = sceneInCourse(slide, direction);
    if (!position)
        return inCourse ? std::optional(SlidePlace{*inCourse}) : std::nullopt;
    if (!inCourse || inCourse->step != slide.scene.step || !mayWalk(slide, lecture, *position, direction))
        return neighbourOf(slide, lecture, position, direction);
    if (const Control* slider = slide.walkedSlider(); slider && direction < 0) {
        // A stride back doesn't pass the value that the slide was prepared with.
        const QJsonValue prepared = placeOfSlide(lecture, *position, {}).scene.controls.value(slider->name);
        if (prepared.toDouble(slider->low) > inCourse->controls.value(slider->name).toDouble(slider->high) &&
            prepared.toDouble() < slider->value.toDouble())
            inCourse->controls[slider->name] = prepared;
    }
    return SlidePlace{*inCourse, position};
}

std::optional<SlidePlace> neighbourOf(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                      int direction) {
    if (!position) {
        Slide plain; // With no slider and no answer to stop at.
        plain.scene = slide.scene;
        if (const Control* slider = slide.walkedSlider())
            plain.scene.controls.remove(slider->name);
        return nextPlace(plain, lecture, position, direction);
    }
    const int neighbour = *position + direction;
    if (neighbour < 0 || neighbour >= lecture.size())
        return std::nullopt;
    return placeOfSlide(lecture, neighbour, slide.scene);
}

std::optional<SlidePlace> alongMainRoad(const Slide& from, std::optional<SlidePlace> target, int direction) {
    while (target && !target->position && target->scene.step != from.scene.step &&
           stepNamed(target->scene.step).road == Road::Deeper) {
        Slide passed;
        passed.scene = target->scene;
        target = neighbourOf(passed, {}, std::nullopt, direction);
    }
    return target;
}

Scene atRest(Scene scene) {
    scene.controls.remove(enteredByNext);
    return scene;
}

} // namespace attnlab
