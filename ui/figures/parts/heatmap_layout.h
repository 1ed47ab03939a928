#pragma once

#include "ui/figures/parts/heatmap.h"

// What the layout of a heatmap and its drawing must agree on.

namespace attnlab {

constexpr double smallestLabelledCell = 19;
constexpr double labelGap = 8;
constexpr double footerLine = 26;

/// Every so many rows or columns of this pitch have a label.
int labelStep(double pitch);
bool isPartial(const HeatmapLayout& layout, const Table& table);

} // namespace attnlab
