#include "ui/figures/theme.h"

#include <algorithm>
#include <cmath>

namespace attnlab {

QColor Theme::tint(const QColor& colour, double strength) const {
    return mix(background, colour, dark ? strength * 1.4 : strength);
}

const Theme& lightTheme() {
    static const Theme theme{.dark = false,
                             .background = 0xffffffU,
                             .panel = 0xf6f7fbU,
                             .text = 0x1c2130U,
                             .muted = 0x667085U,
                             .rule = 0xdfe3eaU,
                             .query = 0xb36b00U,
                             .key = 0x00805eU,
                             .value = 0xa8467fU,
                             .weight = 0x3b2e8cU,
                             .changed = 0xc2410cU,
                             .negative = 0x2166acU,
                             .positive = 0xb2182bU,
                             .zero = 0xf5f5f8U};
    return theme;
}

const Theme& darkTheme() {
    static const Theme theme{.dark = true,
                             .background = 0x151823U,
                             .panel = 0x1f2432U,
                             .text = 0xe9ecf3U,
                             .muted = 0x9aa4b8U,
                             .rule = 0x363d50U,
                             .query = 0xf0b04aU,
                             .key = 0x45c9a2U,
                             .value = 0xe58cc0U,
                             .weight = 0xb0a4ffU,
                             .changed = 0xff9b66U,
                             .negative = 0x5aa5f0U,
                             .positive = 0xf2697aU,
                             .zero = 0x242938U};
    return theme;
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto t = static_cast<float>(std::clamp(share, 0.0, 1.0));
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), t), std::lerp(from.greenF(), to.greenF(), t),
                            std::lerp(from.blueF(), to.blueF(), t), std::lerp(from.alphaF(), to.alphaF(), t));
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(std::clamp(alpha, 0.0, 1.0)));
    return colour;
}

QColor inkOn(const QColor& fill) {
    const auto linear = [](float channel) { return std::pow(channel, 2.2); };
    const double luminance =
        0.2126 * linear(fill.redF()) + 0.7152 * linear(fill.greenF()) + 0.0722 * linear(fill.blueF());
    return luminance > 0.27 ? lightTheme().text : QColor(Qt::white);
}

} // namespace attnlab
