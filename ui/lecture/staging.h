#pragma once

#include "ui/lecture/route.h"
#include "ui/slides/page.h"

namespace attnlab {

/// buildSlide(), with the title and notes that the lecture has at the waypoint's position.
Slide buildSlideAt(const Waypoint& waypoint, const Lecture& lecture, const Look& look = {},
                   const StopRequested& stop = {});

} // namespace attnlab
