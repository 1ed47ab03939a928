#pragma once

#include "ui/course/route.h"
#include "ui/page/page.h"

namespace attnlab {

/// buildSlide(), with the title and notes that the lecture has at the waypoint's position.
Slide buildSlideAt(const SlidePlace& slidePlace, const Lecture& lecture, const PageSetup& setup = {},
                   const StopRequested& stop = {});

} // namespace attnlab
