#include "ui/lecture/route.h"

#include "ui/slides/catalogue.h"

namespace attnlab {
namespace {

/// A slide is walked back no further than it was prepared, and on only if the next slide doesn't do that.
bool mayWalk(const Slide& slide, const Lecture& lecture, int position, int direction) {
    if (direction > 0)
        return position + 1 == lecture.size() ||
               waypointAt(lecture, position + 1, {}).scene.step != slide.scene.step;
    const Scene prepared = waypointAt(lecture, position, {}).scene;
    const Control* slider = slide.walkedSlider();
    if (slider && slider->value.toDouble() > slider->low)
        return slider->value.toDouble() > prepared.controls[slider->name].toDouble(slider->low);
    return !prepared.answerRevealed;
}

} // namespace

Waypoint waypointAt(const Lecture& lecture, int position, const Scene& fallback) {
    return {lecture.slides[position].readableScene().value_or(fallback), position};
}

std::optional<Waypoint> waypointFrom(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                     int direction) {
    const std::optional<Scene> inCourse = direction > 0 ? sceneAfter(slide) : sceneBefore(slide);
    if (!position)
        return inCourse ? std::optional(Waypoint{*inCourse}) : std::nullopt;
    if (inCourse && inCourse->step == slide.scene.step && mayWalk(slide, lecture, *position, direction))
        return Waypoint{*inCourse, position};
    const int neighbour = *position + direction;
    if (neighbour < 0 || neighbour >= lecture.size())
        return std::nullopt;
    return waypointAt(lecture, neighbour, slide.scene);
}

Scene atRest(Scene scene) {
    scene.controls.remove(enteredByNext);
    return scene;
}

} // namespace attnlab
