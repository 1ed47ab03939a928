#pragma once

#include <array>

namespace attnlab {

struct GridShape {
    int rows = 0;
    int columns = 0;

    bool operator==(const GridShape&) const = default;
};

struct GridTap {
    int index = 0; ///< Of a point of the old grid, row by row.
    float weight = 0;
};

/// What makes one point of a grid that is stretched to another shape, as in PyTorch's
/// interpolate(mode="bicubic", align_corners=False).
std::array<GridTap, 16> bicubicTaps(GridShape from, GridShape to, int index);

} // namespace attnlab
