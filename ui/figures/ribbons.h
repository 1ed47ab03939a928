#pragma once

#include "ui/figures/marks.h"

class QPainter;

namespace attnlab {

/// The outline of a band along the curve that leaves `from` and reaches `to` in the given direction.
QPainterPath ribbonOutline(QPointF from, QPointF to, double width, Qt::Orientation direction);

/// As a path each.
void paintRibbonOutlines(QPainter& painter, const RibbonsMark& ribbons);

/// The same picture for pixels, summed a scan line at a time. Thousands of translucent paths take seconds.
void paintRibbonPixels(QPainter& painter, const RibbonsMark& ribbons);

} // namespace attnlab
