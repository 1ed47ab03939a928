#pragma once

#include "ui/course/lecture.h"
#include "ui/page/slide.h"

namespace attnlab {

/// A Scene, and the slide of the lecture that it stands for, if any.
struct SlidePlace {
    Scene scene;
    std::optional<int> position;

    bool operator==(const SlidePlace&) const = default;
};

/// A lecture's slide as it was prepared. One that can't be read has the `fallback` scene.
SlidePlace placeOfSlide(const Lecture& lecture, int position, const Scene& fallback);

/// A longer walk along a slider goes in strides.
constexpr int mostSliderStops = 12;

/// Where Next (+1) or Back (−1) leads from a slide at `position`: along its walked slider, to its answer,
/// then to the lecture's neighbouring slide. With no position, through the course. Nothing at the ends.
std::optional<SlidePlace> nextPlace(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                    int direction);

/// As nextPlace(), but straight to the neighbouring slide or step.
std::optional<SlidePlace> neighbourOf(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                      int direction);

/// `target`, or if that is another of the course's steps and a deeper one, the next that is not.
std::optional<SlidePlace> alongMainRoad(const Slide& from, std::optional<SlidePlace> target, int direction);

/// For a still picture: a walked slider that nobody set shows its most telling value, not its first.
Scene atRest(Scene scene);

} // namespace attnlab
