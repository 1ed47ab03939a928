#include "ui/figures/layout/plane.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/parts/chart.h"
#include "ui/figures/parts/shapes.h"

#include <QLineF>

#include <cmath>
#include <numbers>

namespace attnlab {

Plane::Plane(Part part, QRectF box, QRectF shown, QRectF data, Metrics metrics)
    : part_(std::move(part)), box_(box), shown_(shown), data_(data), metrics_(metrics) {
    metrics_.onAxis = false;
}

QPointF Plane::map(QPointF data) const {
    return {shown_.left() + (data.x() - data_.left()) / data_.width() * shown_.width(),
            shown_.bottom() - (data.y() - data_.top()) / data_.height() * shown_.height()};
}

std::function<QPointF(QPointF)> Plane::unmapper() const {
    return [shown = shown_, data = data_](QPointF place) {
        return QPointF(data.left() + (place.x() - shown.left()) / shown.width() * data.width(),
                       data.top() + (shown.bottom() - place.y()) / shown.height() * data.height());
    };
}

void Plane::dot(QPointF at, const QColor& colour, double radius) {
    drawCircle(part_, map(at), metrics_(radius), {.fill = colour});
    taken_.push_back(rectAround(map(at), 2 * metrics_(radius), 2 * metrics_(radius)));
}

void Plane::line(const QList<QPointF>& points, const Ink& ink) {
    QPolygonF places;
    for (const QPointF point : points) {
        if (!places.isEmpty())
            avoid(places.last(), map(point));
        places << map(point);
    }
    QPainterPath path;
    path.addPolygon(places);
    part_.add(PathMark{path, {{}, ink.stroke.isValid() ? ink.stroke : theme().muted, ink.width, ink.dashed}});
}

void Plane::arrow(QPointF from, QPointF to, const Ink& ink) {
    if (QLineF(map(from), map(to)).length() < 1)
        return;
    avoid(map(from), map(to));
    drawArrow(part_, {map(from), map(to)}, ink);
}

void Plane::avoid(QPointF from, QPointF to) {
    const int count = 1 + std::min(400, static_cast<int>(QLineF(from, to).length() / 8));
    for (int i = 0; i <= count; ++i)
        inked_.push_back(from + (to - from) * i / count);
}

void Plane::polygon(const QList<QPointF>& corners, const Ink& ink) {
    QPolygonF places;
    for (const QPointF corner : corners)
        places << map(corner);
    QPainterPath path;
    path.addPolygon(places);
    path.closeSubpath();
    part_.add(PathMark{path, ink});
}

void Plane::circle(QPointF centre, double radius, const Ink& ink) {
    drawCircle(part_, map(centre), radius / data_.width() * shown_.width(), ink);
}

void Plane::wedge(QPointF centre, double radius, double from, double to, const Ink& ink) {
    constexpr int corners = 48;
    QList<QPointF> outline{centre};
    for (int i = 0; i <= corners; ++i) {
        const double angle = std::lerp(from, to, static_cast<double>(i) / corners);
        outline << centre + radius * QPointF(std::cos(angle), std::sin(angle));
    }
    polygon(outline, ink);
}

void Plane::label(Node part, QPointF at, QPointF towards) {
    labels_.push_back({std::move(part), map(at), {towards.x(), -towards.y()}});
}

void Plane::label(const QString& text, QPointF at, TextStyle style, QPointF towards) {
    label(textOf(text, style), at, towards);
}

QRectF Plane::freePlace(QSizeF size, const Label& label) const {
    const double wanted = std::atan2(label.towards.y(), label.towards.x());
    QRectF best;
    double leastCost = INFINITY;
    // With no side asked for, it may stand on the point itself.
    for (double distance = label.towards.isNull() ? -1 : metrics_(9); distance < leastCost && distance < 400;
         distance += 10) {
        for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
            const double angle = wanted + eighths * std::numbers::pi / 4;
            const QPointF way(std::cos(angle), std::sin(angle));
            const QPointF edge = way / std::max(std::abs(way.x()), std::abs(way.y()));
            const QPointF away =
                way * distance + QPointF(edge.x() * size.width(), edge.y() * size.height()) / 2;
            QRectF place = rectAround(distance < 0 ? label.at : label.at + away, size.width(), size.height());
            place.moveLeft(std::max(box_.left(), std::min(place.left(), box_.right() - size.width())));
            place.moveTop(std::max(box_.top(), std::min(place.top(), box_.bottom() - size.height())));
            const auto covered =
                std::ranges::count_if(taken_, [&](const QRectF& other) { return other.intersects(place); });
            const bool crossed =
                std::ranges::any_of(inked_, [&](QPointF point) { return place.contains(point); });
            const double cost =
                distance + 3 * std::abs(eighths) + (crossed ? 45 : 0) + 1000.0 * static_cast<double>(covered);
            if (cost < leastCost) {
                leastCost = cost;
                best = place;
            }
        }
    }
    return best;
}

void Plane::finish() {
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        const Label& label = labels_[i];
        const QSizeF room(box_.width() / 2, 0);
        const QRectF place = freePlace(label.part->measure(metrics_, room).size, label);
        const Part keyed = part_.sub("label", static_cast<int>(i));
        const QPointF nearest(std::clamp(label.at.x(), place.left(), place.right()),
                              std::clamp(label.at.y(), place.top(), place.bottom()));
        if (QLineF(label.at, nearest).length() > metrics_(26))
            drawLine(keyed.sub("leader"), {label.at, nearest},
                     {.stroke = mix(theme().rule, theme().muted, 0.5), .width = 1});
        label.part->place(metrics_, room, place.topLeft());
        label.part->paintBackdrop(keyed);
        label.part->paint(keyed);
        taken_.push_back(place.adjusted(-3, 0, 3, 0));
    }
}

namespace {

QSizeF drawingIn(const DrawingSize& size, const Metrics& metrics, QSizeF room) {
    return room.boundedTo(size.most * metrics.zoom).expandedTo(size.least * metrics.zoom);
}

} // namespace

Node planeOf(const QRectF& data, const DrawingSize& size, std::function<void(Plane&)> draw, bool stretches) {
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        if (stretches)
            return Extent(drawingIn(size, metrics, room));
        return Extent(data.size().scaled(drawingIn(size, metrics, room), Qt::KeepAspectRatio));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        Plane plane(part, box, box, data, metrics);
        draw(plane);
        plane.finish();
    });
}

Node chartOf(Axis x, Axis y, QList<Series> series, const DrawingSize& size,
             std::function<void(Plane&)> annotate) {
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        return Extent(drawingIn(size, metrics, room));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const ChartLayout chart = drawChart(part, box, x, y, series);
        if (!annotate)
            return;
        const QRectF data(QPointF(chart.x.low, chart.y.low), QPointF(chart.x.high, chart.y.high));
        Plane plane(part.sub("notes"), chart.plot, chart.plot, data, metrics);
        for (const Series& line : series)
            for (qsizetype i = 0; i < line.points.size(); ++i)
                plane.avoid(plane.map(line.points[line.form == Series::Form::Points || i == 0 ? i : i - 1]),
                            plane.map(line.points[i]));
        annotate(plane);
        plane.finish();
    });
}

} // namespace attnlab
