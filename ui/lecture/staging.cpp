#include "ui/lecture/staging.h"

#include "ui/slides/catalogue.h"

namespace attnlab {

Slide buildSlideAt(const Waypoint& waypoint, const Lecture& lecture, const Look& look,
                   const StopRequested& stop) {
    if (!waypoint.position)
        return buildSlide(waypoint.scene, look, stop);
    const LectureSlide& prepared = lecture.slides[*waypoint.position];
    const bool asPrepared = prepared.scene().step == waypoint.scene.step;
    Slide slide =
        buildSlide(waypoint.scene, look, stop, asPrepared ? prepared.title().simplified() : QString());
    if (!prepared.notes().isEmpty())
        slide.notes = (prepared.notes() + "\n\n" + slide.notes).trimmed();
    return slide;
}

} // namespace attnlab
