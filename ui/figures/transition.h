#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

constexpr int transitionMilliseconds = 300;

/// The picture `time` (0 to 1) of the way from one figure to the next. Marks that share a key move and
/// change; the others fade, the old ones out before the new ones are in.
Figure blend(const Figure& from, const Figure& to, double time);

} // namespace attnlab
