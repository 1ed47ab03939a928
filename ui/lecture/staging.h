#pragma once

#include "ui/lecture/route.h"
#include "ui/slides/page.h"

namespace attnlab {

/// buildSlide(), with the title and notes that the lecture has at the waypoint's position.
Slide buildSlideAt(const Waypoint& waypoint, const Lecture& lecture, const Look& look = {},
                   const StopRequested& stop = {});

/// Sets the title and caption `scale` times as large, and the labels as nearly so as their room allows.
void scaleText(Slide& slide, double scale);

} // namespace attnlab
