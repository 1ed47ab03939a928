#pragma once

#include "ui/lecture/lecture.h"
#include "ui/slides/slide.h"

namespace attnlab {

/// A Scene, and the slide of the lecture that it stands for, if any.
struct Waypoint {
    Scene scene;
    std::optional<int> position;

    bool operator==(const Waypoint&) const = default;
};

/// A lecture's slide as it was prepared. One that can't be read has the `fallback` scene.
Waypoint waypointAt(const Lecture& lecture, int position, const Scene& fallback);

/// A longer walk along a slider goes in strides.
constexpr int mostSliderStops = 12;

/// Where Next (+1) or Back (−1) leads from a slide at `position`: along its walked slider, to its answer,
/// then to the lecture's neighbouring slide. With no position, through the course. Nothing at the ends.
std::optional<Waypoint> waypointFrom(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                     int direction);

/// As waypointFrom(), but straight to the neighbouring slide or step.
std::optional<Waypoint> neighbourOf(const Slide& slide, const Lecture& lecture, std::optional<int> position,
                                    int direction);

/// `target`, or if that is another of the course's steps and a deeper one, the next that is not.
std::optional<Waypoint> alongMainRoad(const Slide& from, std::optional<Waypoint> target, int direction);

/// For a still picture: a walked slider that nobody set shows its most telling value, not its first.
Scene atRest(Scene scene);

} // namespace attnlab
