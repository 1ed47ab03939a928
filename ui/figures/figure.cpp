#include "ui/figures/figure.h"

#include <algorithm>

namespace attnlab {
namespace {

template <class Region>
const Region* topmostAt(const std::vector<Region>& regions, QPointF point) {
    const auto found = std::find_if(regions.rbegin(), regions.rend(),
                                    [&](const Region& region) { return region.area.contains(point); });
    return found == regions.rend() ? nullptr : &*found;
}

/// A mark without a key stays still if the next figure has the same thing in the same place.
QString keyFromPlace(const Shape& shape) {
    const QRect place = boundsOf(shape).toRect();
    return QString::asprintf("@%zu,%d,%d,%d,%d", shape.index(), place.x(), place.y(), place.width(),
                             place.height());
}

} // namespace

QRectF CellGrid::cell(int row, int column) const {
    if (vertical) {
        const double height = area.height() / columns.count;
        return {area.left(), area.top() + (column - columns.first) * height, area.width(), height};
    }
    const QSizeF size(area.width() / columns.count, area.height() / rows.count);
    return {area.topLeft() +
                QPointF((column - columns.first) * size.width(), (row - rows.first) * size.height()),
            size};
}

Pin CellGrid::pinAt(QPointF point) const {
    const double across = (point.x() - area.left()) / area.width();
    const double down = (point.y() - area.top()) / area.height();
    const auto index = [](Span span, double share) {
        return span.first + std::clamp(static_cast<int>(share * span.count), 0, span.count - 1);
    };
    return origin.pin(index(rows, down), index(columns, vertical ? down : across));
}

Part Figure::part(const QString& name) {
    return {*this, name};
}

Part Figure::part(const QString& name, int index) {
    return {*this, name + '/' + QString::number(index)};
}

const Hotspot* Figure::hotspotAt(QPointF point) const {
    return topmostAt(hotspots, point);
}

const CellGrid* Figure::gridAt(QPointF point) const {
    return topmostAt(grids, point);
}

QList<MenuItem> Figure::menuAt(QPointF point) const {
    const MenuSpot* spot = topmostAt(menus, point);
    return spot ? spot->items(point) : QList<MenuItem>();
}

Part Part::sub(const QString& name) const {
    Part inner = *this;
    if (!key_.isEmpty())
        inner.key_ += '/' + name;
    return inner;
}

Part Part::renamed(const QString& key) const {
    Part other = *this;
    other.key_ = key;
    return other;
}

Part Part::faded(double opacity) const {
    Part fainter = *this;
    fainter.opacity_ *= opacity;
    return fainter;
}

void Part::add(Shape shape) const {
    const QString key = key_.isEmpty() ? keyFromPlace(shape) : key_;
    const int number = figure_->marksPerKey_[key]++;
    figure_->marks.push_back({key + '#' + QString::number(number), std::move(shape), opacity_});
}

} // namespace attnlab
