#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

/// One line for each text that is too small, cut short, outside the frame, on top of other text, or
/// across the edge of a box or heatmap; and for each other mark that leaves the frame.
QStringList layoutFaults(const Figure& figure);

} // namespace attnlab
