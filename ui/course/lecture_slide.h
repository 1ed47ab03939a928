#pragma once

#include "ui/course/route.h"
#include "ui/page/page.h"

namespace attnlab {

/// buildSlide(), with the lecturer's own words and notes for that place.
Slide buildSlideAt(const SlidePlace& slidePlace, const Lecture& lecture, const PageSetup& setup = {},
                   const StopRequested& stop = {});

} // namespace attnlab
