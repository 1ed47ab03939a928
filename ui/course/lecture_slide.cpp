#include "ui/course/lecture_slide.h"

#include "ui/course/catalogue.h"

namespace attnlab {

Slide buildSlideAt(const SlidePlace& slidePlace, const Lecture& lecture, const PageSetup& setup,
                   const StopRequested& stop) {
    if (!slidePlace.position)
        return buildSlide(slidePlace.scene, setup, stop);
    const LectureSlide& prepared = lecture.slides[*slidePlace.position];
    const bool asPrepared = prepared.scene().step == slidePlace.scene.step;
    Slide slide =
        buildSlide(slidePlace.scene, setup, stop, asPrepared ? prepared.title().simplified() : QString());
    if (!prepared.notes().isEmpty())
        slide.notes = (prepared.notes() + "\n\n" + slide.notes).trimmed();
    return slide;
}

} // namespace attnlab
