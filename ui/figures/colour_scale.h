#pragma once

#include "core/math/matrix.h"
#include "ui/figures/theme.h"

#include <cmath>

namespace attnlab {

struct ColourScale {
    enum class Map { Weights, Signed, Viridis, Cividis, Greys };

    Map map = Map::Weights;
    double low = 0;
    double high = 1;
    bool clipped = false;     ///< Some values lie beyond the ends; the colour bar says so.
    bool logarithmic = false; ///< Equal steps of colour are equal ratios. `low` is then above 0.

    /// Centred on zero, out to the largest finite magnitude unless that is a far outlier.
    static ColourScale signedFor(const Matrix& values);
    static ColourScale signedUpTo(double limit) { return {Map::Signed, -limit, limit}; }

    /// The value that lies a share of the way along the colour bar, and the way back.
    double valueAt(double share) const;
    double shareOf(double value) const;
    QColor colour(const Theme& theme, double value) const;
};

/// A scale's colours in a theme, for colouring many values.
class Palette {
public:
    Palette(const ColourScale& scale, const Theme& theme);

    QRgb operator()(double value) const {
        const double level = ((logarithmic_ ? std::log(value) : value) - low_) * levelsPerUnit_;
        return colours_[level > 0 ? static_cast<int>(std::min<double>(level, lastLevel) + 0.5) : 0];
    }

    /// Even, so that a signed scale has a level at zero.
    static constexpr int lastLevel = 2048;

private:
    const QRgb* colours_;
    bool logarithmic_;
    double low_;
    double levelsPerUnit_;
};

} // namespace attnlab
