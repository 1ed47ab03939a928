#include "core/math/interpolation.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

std::array<GridTap, 4> cubicTapsAlong(int from, int to, int place) {
    constexpr double a = -0.75;
    const double centre = (place + 0.5) * from / to - 0.5;
    std::array<GridTap, 4> taps;
    for (int index = static_cast<int>(std::floor(centre)) - 1; GridTap & tap : taps) {
        const double x = std::abs(centre - index);
        const double weight = x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : (((x - 5) * x + 8) * x - 4) * a;
        tap = {std::clamp(index++, 0, from - 1), static_cast<float>(weight)};
    }
    return taps;
}

} // namespace

std::array<GridTap, 16> bicubicTaps(GridShape from, GridShape to, int index) {
    std::array<GridTap, 16> taps;
    std::size_t count = 0;
    for (const GridTap row : cubicTapsAlong(from.rows, to.rows, index / to.columns))
        for (const GridTap column : cubicTapsAlong(from.columns, to.columns, index % to.columns))
            taps.at(count++) = {row.index * from.columns + column.index, row.weight * column.weight};
    return taps;
}

} // namespace attnlab
