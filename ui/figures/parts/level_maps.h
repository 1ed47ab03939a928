#pragma once

#include "ui/figures/parts/heatmap.h"

// Heatmaps in a row that share the first one's row labels.

namespace attnlab {

/// A sentence of sixteen tokens, its end token, and a translation that is a little longer.
constexpr int mostUncroppedTokens = 22;

/// The rows of `other`, for cells that are `width` wide from `left`, with no labels beside them.
HeatmapLayout levelWith(const HeatmapLayout& other, double left, double width);

/// For maps of one table's shape that lack the width to label the columns of each. Those that are not
/// `labelled` are `narrow` wide, and are to be drawn without column labels.
QList<HeatmapLayout> layOutUnevenMaps(const QRectF& area, const Table& table, HeatmapOptions options,
                                      const QList<bool>& labelled, double narrow, double gap);

} // namespace attnlab
