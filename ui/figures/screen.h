#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

/// Clears `image` and paints the figure to fill it, on all cores. Call it on the GUI thread.
void paintForScreen(QImage& image, const Figure& figure);

} // namespace attnlab
