#include "ui/figures/ribbons.h"

#include "core/math/kernels/threads.h"
#include "ui/figures/theme.h"

#include <QPainter>

#include <array>
#include <cmath>

namespace attnlab {
namespace {

/// The curve that every ribbon follows, from 0 to 1 both along its way and across it.
struct RibbonCurve {
    double t;

    double along() const { return t * (1.5 + t * (t - 1.5)); }
    double across() const { return t * t * (3 - 2 * t); }
    double speedAlong() const { return 1.5 + 3 * t * (t - 1); }
    double speedAcross() const { return 6 * t * (1 - t); }

    static RibbonCurve at(double along) {
        RibbonCurve curve{along};
        for (int step = 0; step < 5; ++step) // Newton's method.
            curve.t -= (curve.along() - along) / curve.speedAlong();
        return curve;
    }
};

/// In pixels. Layers of one colour multiply what they let through, so their densities, −ln(1 − opacity), add.
struct PixelRibbon {
    double start;
    double shift;
    double halfWidth;
    double density;
};

/// Along a scan line each ribbon is a trapezium, which is four steps in the density's second difference.
class ScanLine {
public:
    explicit ScanLine(int width) : bends_(width + 2) {}

    void add(double centre, double halfWidth, double ramp, double density) {
        const double slope = density / ramp;
        bend(centre - halfWidth - ramp / 2, slope);
        bend(centre - halfWidth + ramp / 2, -slope);
        bend(centre + halfWidth - ramp / 2, -slope);
        bend(centre + halfWidth + ramp / 2, slope);
    }

    /// Calls `use(x, density)` for each pixel, and clears the line.
    template <class Use>
    void drain(const Use& use) {
        double slope = 0;
        double density = 0;
        for (std::size_t x = 0; x + 2 < bends_.size(); ++x) {
            use(x, density);
            density += slope += bends_[x];
        }
        std::ranges::fill(bends_, 0);
    }

private:
    void bend(double x, double change) {
        const double place = std::clamp(x - 0.5, 0.0, static_cast<double>(bends_.size() - 2));
        const auto index = static_cast<int>(place);
        bends_[index] += change * (1 - (place - index));
        bends_[index + 1] += change * (place - index);
    }

    std::vector<double> bends_;
};

} // namespace

QPainterPath ribbonOutline(QPointF from, QPointF to, double width, Qt::Orientation direction) {
    constexpr int samples = 48;
    const QPointF along =
        direction == Qt::Vertical ? QPointF(0, to.y() - from.y()) : QPointF(to.x() - from.x(), 0);
    const QPointF across = to - from - along;
    QPolygonF outline(2 * (samples + 1));
    for (int i = 0; i <= samples; ++i) {
        const RibbonCurve curve{static_cast<double>(i) / samples};
        const QPointF centre = from + along * curve.along() + across * curve.across();
        const QPointF tangent = along * curve.speedAlong() + across * curve.speedAcross();
        const double length = std::max(1e-9, std::hypot(tangent.x(), tangent.y()));
        const QPointF side = QPointF(-tangent.y(), tangent.x()) * (width / 2 / length);
        outline[i] = centre + side;
        outline[2 * samples + 1 - i] = centre - side;
    }
    QPainterPath band;
    band.setFillRule(Qt::WindingFill);
    band.addPolygon(outline);
    return band;
}

void paintRibbonOutlines(QPainter& painter, const RibbonsMark& ribbons) {
    painter.setPen(Qt::NoPen);
    for (const auto& [from, to, width, opacity] : ribbons.ribbons) {
        if (width <= 0)
            continue;
        painter.setBrush(withAlpha(ribbons.colour, opacity));
        painter.drawPath(
            ribbonOutline({from, ribbons.rect.top()}, {to, ribbons.rect.bottom()}, width, Qt::Vertical));
    }
}

void paintRibbonPixels(QPainter& painter, const RibbonsMark& ribbons) {
    const QTransform toPixels = painter.deviceTransform();
    const QRect area = toPixels.mapRect(ribbons.rect).toRect();
    std::vector<PixelRibbon> shown;
    for (const auto& [from, to, width, opacity] : ribbons.ribbons)
        if (width > 0)
            shown.push_back({toPixels.map(QPointF(from, 0)).x() - area.left(), (to - from) * toPixels.m11(),
                             width * toPixels.m11() / 2, -std::log1p(-std::min(opacity, 0.999))});
    if (shown.empty() || area.isEmpty())
        return;

    constexpr double levelsPerDensity = 256;
    std::array<QRgb, 1600> inks{};
    for (int level = 0; QRgb & ink : inks)
        ink = qPremultiply(withAlpha(ribbons.colour, -std::expm1(-level++ / levelsPerDensity)).rgba());

    QImage image(area.size(), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    kernels::inBands(area.height(), area.width(), [&](Eigen::Index first, Eigen::Index count) {
        ScanLine line(area.width());
        for (Eigen::Index y = first; y < first + count; ++y) {
            const RibbonCurve curve = RibbonCurve::at((static_cast<double>(y) + 0.5) / area.height());
            const double across = curve.across();
            const double lean = curve.speedAcross() / curve.speedAlong() / area.height();
            for (const PixelRibbon& ribbon : shown) {
                const double slant = std::abs(ribbon.shift) * lean;
                line.add(ribbon.start + ribbon.shift * across,
                         ribbon.halfWidth * std::sqrt(1 + slant * slant), std::max(slant, 1.0),
                         ribbon.density);
            }
            line.drain([&](std::size_t x, double density) {
                pixels[y * area.width() + x] = inks[std::clamp(
                    static_cast<int>(density * levelsPerDensity + 0.5), 0, int{inks.size() - 1})];
            });
        }
    });
    painter.drawImage(toPixels.inverted().mapRect(QRectF(area)), image);
}

} // namespace attnlab
