#pragma once

#include "core/math/matrix.h"
#include "ui/figures/theme.h"

namespace attnlab {

struct ColourScale {
    enum class Map { Weights, Signed, Viridis, Cividis };

    Map map = Map::Weights;
    double low = 0;
    double high = 1;
    bool clipped = false; ///< Some values lie beyond the ends; the colour bar says so.

    /// Centred on zero, out to the largest finite magnitude unless that is a far outlier.
    static ColourScale signedFor(const Matrix& values);
    static ColourScale signedUpTo(double limit) { return {Map::Signed, -limit, limit}; }

    QColor colour(const Theme& theme, double value) const;
};

} // namespace attnlab
