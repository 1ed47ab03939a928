#pragma once

#include "ui/page/slide.h"

// What hovering over a number says of it.

namespace attnlab {

/// Its query and key on one line, and "weights = 0.2914" on the next.
QString cellReading(const QString& name, const QString& query, const QString& key, double value);
/// For the cell at a point of one of the slide's grids. Empty if its numbers can't be read any more.
QString cellReading(const Slide& slide, const CellGrid& grid, QPointF point);

} // namespace attnlab
