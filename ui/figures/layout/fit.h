#pragma once

#include "ui/figures/layout/links.h"

namespace attnlab {

/// The most Detail, and then the largest zoom, at which `root` fits into `room`. On a `narrow` page, which
/// grows downwards, only the width counts. If nothing fits, the tightest. Text is enlarged only where that
/// costs no Detail.
Metrics bestFit(const Node& root, QSizeF room, bool narrow, double textScale = 1);

/// Places `root` in the middle of `area`, and paints it between its links.
void drawLaidOut(Figure& figure, const Node& root, const std::vector<Link>& links, const Metrics& metrics,
                 const QRectF& area, QSizeF room);

} // namespace attnlab
