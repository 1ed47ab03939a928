#include "ui/figures/colour_scale.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <vector>

namespace attnlab {
namespace {

// Evenly spaced samples of matplotlib's maps, which their authors put in the public domain.
using ColourSamples = std::array<QRgb, 17>;
constexpr ColourSamples viridisSamples{0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d,
                                       0x2c728e, 0x26828e, 0x21918c, 0x1fa088, 0x28ae80, 0x3fbc73,
                                       0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725};
constexpr ColourSamples cividisSamples{0x00224e, 0x002e6a, 0x1a386f, 0x32436d, 0x434e6c, 0x535a6d,
                                       0x61656f, 0x6f7073, 0x7d7c78, 0x8c8878, 0x9b9476, 0xaba072,
                                       0xbcae6c, 0xcdbb63, 0xdec958, 0xf0d846, 0xfee838};

QColor between(const ColourSamples& samples, double share) {
    const double place = (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(samples.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), samples.size() - 2);
    return mix(samples[below], samples[below + 1], place - static_cast<double>(below));
}

QColor colourAt(ColourScale::Map map, const Theme& theme, double share) {
    using Map = ColourScale::Map;
    if (map == Map::Weights)
        return mix(theme.zero, theme.weight, share);
    if (map == Map::Greys)
        return mix(theme.background, theme.text, 0.04 + 0.96 * share);
    if (map != Map::Signed)
        return between(map == Map::Viridis ? viridisSamples : cividisSamples, share);
    return mix(theme.zero, share < 0.5 ? theme.negative : theme.positive, std::abs(2 * share - 1));
}

const std::vector<QRgb>& levelsOf(ColourScale::Map map, const Theme& theme) {
    static std::mutex mutex;
    static std::map<std::pair<ColourScale::Map, const Theme*>, std::vector<QRgb>> known;
    const std::scoped_lock lock(mutex);
    std::vector<QRgb>& levels = known[{map, &theme}];
    for (auto level = static_cast<double>(levels.size()); level <= Palette::lastLevel; ++level)
        levels.push_back(colourAt(map, theme, level / Palette::lastLevel).rgb());
    return levels;
}

} // namespace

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

double ColourScale::valueAt(double share) const {
    return logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

double ColourScale::shareOf(double value) const {
    return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

QColor ColourScale::colour(const Theme& theme, double value) const {
    return Palette(*this, theme)(value);
}

Palette::Palette(const ColourScale& scale, const Theme& theme)
    : colours_(levelsOf(scale.map, theme).data()), logarithmic_(scale.logarithmic),
      low_(logarithmic_ ? std::log(scale.low) : scale.low),
      levelsPerUnit_(scale.high > scale.low
                         ? lastLevel / ((logarithmic_ ? std::log(scale.high) : scale.high) - low_)
                         : 0) {}

} // namespace attnlab
