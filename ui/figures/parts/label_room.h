#pragma once

#include "ui/figures/table.h"

#include <QSizeF>

namespace attnlab {

/// What a heatmap's row and column labels may take even where that squeezes the cells.
constexpr double assuredRowLabel = 156;
constexpr double assuredColumnLabel = 120;
constexpr double assuredShareOfArea = 0.3;

/// Longer labels take what is left when cells of the size `cell` have shrunk to this, at which they still
/// show what they did: their numbers, or a label each.
QSizeF leastCell(QSizeF cell);

/// The area in which `count` maps of `cells` columns and rows, side by side, show this table's labels whole.
QSizeF areaForLongLabels(const Table& table, QSize cells, int count = 1);

} // namespace attnlab
