#include "ui/figures/colour_scale.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace attnlab {

ColourScale ColourScale::signedFor(const Matrix& values) {
    std::vector<float> sizes;
    sizes.reserve(values.size());
    for (Eigen::Index i = 0; i < values.size(); ++i)
        if (std::isfinite(values.data()[i]) && values.data()[i] != 0)
            sizes.push_back(std::abs(values.data()[i]));
    if (sizes.empty())
        return signedUpTo(1);
    const float largest = *std::ranges::max_element(sizes);
    const auto percentile = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() * 98 / 100);
    std::ranges::nth_element(sizes, percentile);
    const bool outlier = largest > 1.5F * *percentile;
    ColourScale scale = signedUpTo(outlier ? *percentile : largest);
    scale.clipped = outlier;
    return scale;
}

QColor ColourScale::colour(const Theme& theme, double value) const {
    const double share = high > low ? (value - low) / (high - low) : 0;
    if (map == Map::Weights)
        return mix(theme.zero, theme.weight, share);
    return mix(theme.zero, share < 0.5 ? theme.negative : theme.positive, std::abs(2 * share - 1));
}

} // namespace attnlab
