#pragma once

#include "ui/page/slide.h"

namespace attnlab::html {

/// The figure in one paragraph, for a screen reader: its words and formulas, and what stands out in its
/// table.
QString descriptionOf(const Slide& slide);

} // namespace attnlab::html
