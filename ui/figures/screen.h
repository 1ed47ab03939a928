#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

/// Fills `image` with `behind` and paints the figure to fill it, on all cores. Call it on the GUI thread.
void paintForScreen(QImage& image, const Figure& figure, const QColor& behind = Qt::transparent);

} // namespace attnlab
