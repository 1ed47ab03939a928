#include "ui/figures/parts/shapes.h"

#include "ui/figures/parts/text.h"
#include "ui/figures/ribbons.h"

#include <QLineF>

#include <cmath>

namespace attnlab {
namespace {

Ink asLine(const Part& part, Ink ink) {
    if (!ink.stroke.isValid())
        ink.stroke = part.theme().muted;
    ink.fill = QColor();
    return ink;
}

QPointF towards(QPointF from, QPointF to, double distance) {
    const double length = QLineF(from, to).length();
    return length > 0 ? from + (to - from) * (distance / length) : from;
}

double headLength(const Ink& ink) {
    return 5 + 2 * ink.width;
}

void drawHead(const Part& part, QPointF base, QPointF tip, const QColor& colour) {
    const QPointF along = tip - base;
    const QPointF across = QPointF(-along.y(), along.x()) * 0.5;
    QPainterPath head;
    head.addPolygon(QPolygonF({tip, base + across, base - across, tip}));
    part.add(PathMark{head, {.fill = colour}});
}

} // namespace

void drawBox(const Part& part, const QRectF& rect, const Ink& ink, double radius) {
    part.add(BoxMark{rect.normalized(), ink, radius});
}

void drawCircle(const Part& part, QPointF centre, double radius, const Ink& ink) {
    QPainterPath circle;
    circle.addEllipse(centre, radius, radius);
    part.add(PathMark{circle, ink});
}

void drawPanel(const Part& part, const QRectF& rect) {
    const Theme& theme = part.theme();
    drawBox(part, rect, {mix(theme.background, theme.panel, 0.7), theme.rule, 1.2}, 12);
}

void drawLine(const Part& part, const QList<QPointF>& points, Ink ink) {
    QPainterPath path(points.first());
    for (qsizetype i = 1; i + 1 < points.size(); ++i) {
        const double radius = std::min({10.0, QLineF(points[i - 1], points[i]).length() / 2,
                                        QLineF(points[i], points[i + 1]).length() / 2});
        path.lineTo(towards(points[i], points[i - 1], radius));
        path.quadTo(points[i], towards(points[i], points[i + 1], radius));
    }
    path.lineTo(points.last());
    part.add(PathMark{path, asLine(part, ink)});
}

void drawArrow(const Part& part, const QList<QPointF>& points, Ink ink) {
    QList<QPointF> shaft = points;
    shaft.last() = towards(points.last(), points[points.size() - 2], headLength(ink));
    drawLine(part, shaft, ink);
    drawHead(part, shaft.last(), points.last(), asLine(part, ink).stroke);
}

QPainterPath curveBetween(QPointF from, QPointF to, Qt::Orientation direction) {
    const QPointF half =
        direction == Qt::Vertical ? QPointF(0, (to.y() - from.y()) / 2) : QPointF((to.x() - from.x()) / 2, 0);
    QPainterPath path(from);
    path.cubicTo(from + half, to - half, to);
    return path;
}

void drawCurvedArrow(const Part& part, QPointF from, QPointF to, Ink ink, Qt::Orientation direction) {
    const QPointF behind = direction == Qt::Vertical ? QPointF(to.x(), from.y()) : QPointF(from.x(), to.y());
    const QPointF base = towards(to, behind, headLength(ink));
    part.add(PathMark{curveBetween(from, base, direction), asLine(part, ink)});
    drawHead(part, base, to, asLine(part, ink).stroke);
}

void drawRibbon(const Part& part, QPointF from, QPointF to, double width, const QColor& colour,
                Qt::Orientation direction) {
    part.add(PathMark{ribbonOutline(from, to, std::max(width, 0.8), direction),
                      {.fill = withAlpha(colour, colour.alphaF() * 0.5)}});
}

QPainterPath hatching(const QRectF& rect) {
    constexpr double spacing = 8;
    QPainterPath lines;
    // The lines x + y = c lie on one grid, so that they run on from cell to cell.
    const auto first = static_cast<int>(std::ceil((rect.left() + rect.top()) / spacing));
    for (int line = first; line * spacing < rect.right() + rect.bottom(); ++line) {
        const double c = line * spacing;
        const double left = std::max(rect.left(), c - rect.bottom());
        const double right = std::min(rect.right(), c - rect.top());
        lines.moveTo(left, c - left);
        lines.lineTo(right, c - right);
    }
    return lines;
}

} // namespace attnlab
