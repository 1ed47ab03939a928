#include "ui/window/access/spots.h"

#include "ui/inspector/names.h"
#include "ui/words/i18n.h"

#include <numeric>

namespace attnlab {
namespace {

QList<int> readingOrder(const QList<Spot>& spots) {
    constexpr double lineHeight = 8;
    QList<int> order(spots.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
        const auto place = [](const QRectF& area) {
            return std::pair(qRound(area.top() / lineHeight), area.left());
        };
        return place(spots[a].area) < place(spots[b].area);
    });
    return order;
}

} // namespace

QList<Spot> spotsOf(const Figure& figure, bool withGrids) {
    QList<Spot> spots;
    for (const Hotspot& hotspot : figure.hotspots)
        if (hotspot.click || hotspot.drag || hotspot.type || !hotspot.tip.isEmpty())
            spots.append({hotspot.area, &hotspot});
    if (withGrids)
        for (const CellGrid& grid : figure.grids)
            spots.append({grid.area, nullptr, &grid});
    return spots;
}

int firstSpot(const QList<Spot>& spots) {
    return readingOrder(spots).value(0);
}

int neighbouringSpot(const QList<Spot>& spots, int index, QPoint direction) {
    if (direction.x() != 0) {
        const QList<int> order = readingOrder(spots);
        return order[(order.indexOf(index) + direction.x() + order.size()) % order.size()];
    }
    int nearest = index;
    double least = INFINITY;
    for (int other = 0; other < spots.size(); ++other) {
        const QPointF offset = spots[other].area.center() - spots[index].area.center();
        const double ahead = offset.y() * direction.y();
        if (const double distance = ahead + 2 * std::abs(offset.x()); ahead > 1 && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

QString spotName(const Figure& figure, const Spot& spot) {
    constexpr int mostWords = 6;
    if (spot.grid)
        return i18n("Cells of %1", stageTitle(spot.grid->origin.site.stage));
    if (spot.hotspot->type)
        return spot.hotspot->text;
    QStringList words;
    for (const Mark& mark : figure.marks)
        if (const auto* text = std::get_if<TextMark>(&mark.shape);
            text && words.size() < mostWords && spot.area.contains(boundsOf(mark.shape).center()))
            words << text->text;
    return (words.join(' ') + '\n' + spot.hotspot->tip).trimmed();
}

QPointF gripOf(const Figure& figure, const Spot& spot) {
    constexpr double widestKnob = 30;
    QPointF grip = spot.area.center();
    for (const Mark& mark : figure.marks) {
        const QRectF bounds = boundsOf(mark.shape);
        if (!std::holds_alternative<TextMark>(mark.shape) && spot.area.contains(bounds.center()) &&
            bounds.width() < widestKnob && std::abs(bounds.width() - bounds.height()) < 1)
            grip = bounds.center();
    }
    return grip;
}

} // namespace attnlab
