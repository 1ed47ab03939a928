#include "ui/figures/layout/links.h"

#include "ui/figures/parts/shapes.h"

#include <QLineF>

namespace attnlab {
namespace {

using Between = std::function<void(const Part&, const Metrics&, const QRectF&, const QRectF&)>;

Link linkBetween(const Anchor& from, const Anchor& to, Between draw, bool behind = true) {
    return {[from, to, draw = std::move(draw)](const Part& part, const Metrics& metrics) {
                if (const QRectF a = from.box(), b = to.box(); !a.isNull() && !b.isNull())
                    draw(part, metrics, a, b);
            },
            behind};
}

/// One above the other wherever there is room between them, since token axes run across.
Side facing(const QRectF& from, const QRectF& to) {
    constexpr double clear = 10;
    if (to.top() >= from.bottom() + clear)
        return Side::Bottom;
    if (to.bottom() <= from.top() - clear)
        return Side::Top;
    if (to.left() >= from.right() || to.right() <= from.left())
        return to.left() >= from.right() ? Side::Right : Side::Left;
    return to.center().y() > from.center().y() ? Side::Bottom : Side::Top;
}

bool isUpright(Side side) {
    return side == Side::Top || side == Side::Bottom;
}

QPointF outwards(Side side) {
    return {side == Side::Left    ? -1.0
            : side == Side::Right ? 1.0
                                  : 0.0,
            side == Side::Top      ? -1.0
            : side == Side::Bottom ? 1.0
                                   : 0.0};
}

QPointF edgeOf(const QRectF& box, Side side, double gap = 0) {
    const QPointF way = outwards(side);
    return box.center() + QPointF(way.x() * (box.width() / 2 + gap), way.y() * (box.height() / 2 + gap));
}

QLineF wholeEdgeOf(const QRectF& box, Side side, double gap = 0) {
    const QPointF half = isUpright(side) ? QPointF(box.width() / 2, 0) : QPointF(0, box.height() / 2);
    return {edgeOf(box, side, gap) - half, edgeOf(box, side, gap) + half};
}

/// The corners of a line that runs only across and down.
QList<QPointF> elbowOf(QPointF start, Side leaves, QPointF end, Side arrives, double reach) {
    if (isUpright(leaves) != isUpright(arrives))
        return {start, isUpright(leaves) ? QPointF(start.x(), end.y()) : QPointF(end.x(), start.y()), end};
    const QPointF way = outwards(leaves);
    const QPointF furthest = QPointF::dotProduct(end - start, way) > 0 ? end : start;
    const QPointF turn = leaves == arrives ? furthest + way * reach : (start + end) / 2;
    if (isUpright(leaves))
        return {start, {start.x(), turn.y()}, {end.x(), turn.y()}, end};
    return {start, {turn.x(), start.y()}, {turn.x(), end.y()}, end};
}

} // namespace

Link arrow(const Anchor& from, const Anchor& to, const LinkStyle& style) {
    return linkBetween(
        from, to, [style](const Part& part, const Metrics& metrics, const QRectF& a, const QRectF& b) {
            const Side leaves = style.from == Side::Facing ? facing(a, b) : style.from;
            const Side arrives = style.to == Side::Facing ? facing(b, a) : style.to;
            const QPointF start = edgeOf(a, leaves, a.width() < 1 ? 0 : 2);
            const QPointF end = edgeOf(b, arrives, b.width() < 1 ? 0 : 2);
            const Ink ink{.stroke = style.colour.isValid() ? style.colour : part.theme().muted,
                          .width = style.width,
                          .dashed = style.dashed};
            const bool opposite = outwards(leaves) == -outwards(arrives);
            const Qt::Orientation direction = isUpright(leaves) ? Qt::Vertical : Qt::Horizontal;
            if (QLineF(start, end).length() < 4)
                return;
            if (opposite && style.route == LinkStyle::Route::Curved)
                return style.head ? drawCurvedArrow(part, start, end, ink, direction)
                                  : part.add(PathMark{curveBetween(start, end, direction), ink});
            const QList<QPointF> points = style.route == LinkStyle::Route::Straight
                                              ? QList<QPointF>{start, end}
                                              : elbowOf(start, leaves, end, arrives, metrics(style.reach));
            (style.head ? drawArrow : drawLine)(part, points, ink);
        });
}

Link ribbon(const Anchor& from, const Anchor& to, double weight, const QColor& colour, double widest) {
    return linkBetween(
        from, to, [=](const Part& part, const Metrics& metrics, const QRectF& a, const QRectF& b) {
            const Side leaves = facing(a, b);
            drawRibbon(part, edgeOf(a, leaves, 2), edgeOf(b, facing(b, a), 2), metrics(widest) * weight,
                       withAlpha(colour, colour.alphaF() * std::clamp(0.3 + 4 * weight, 0.0, 1.0)),
                       isUpright(leaves) ? Qt::Vertical : Qt::Horizontal);
        });
}

Link arc(const Anchor& from, const Anchor& to, double weight, const QColor& colour, double highest,
         Side side) {
    return linkBetween(
        from, to, [=](const Part& part, const Metrics& metrics, const QRectF& a, const QRectF& b) {
            const double width = std::max(1.0, metrics(14) * weight);
            const QPointF start = edgeOf(a, side, 2 + width / 2);
            const QPointF end = edgeOf(b, side, 2 + width / 2);
            const double span = std::abs(end.x() - start.x());
            // A cubic reaches three quarters of the way to its handles. One from a word to itself is a small
            // loop.
            const QPointF lift =
                outwards(side) * std::min(metrics(highest) - width, metrics(26) + 0.25 * span) * 4 / 3;
            const QPointF apart(span < 1 ? metrics(26) : 0, 0);
            QPainterPath path(start);
            path.cubicTo(start + lift - apart, end + lift + apart, end);
            part.add(PathMark{
                path, {.stroke = withAlpha(colour, std::clamp(0.25 + weight, 0.0, 0.85)), .width = width}});
        });
}

Link outline(const Anchor& around, const QColor& colour, bool dashed, double margin) {
    return linkBetween(
        around, around,
        [=](const Part& part, const Metrics&, const QRectF& box, const QRectF&) {
            // As a path: it may cross the edge of a neighbour's label without covering it.
            QPainterPath frame;
            frame.addRoundedRect(grown(box, margin), 6, 6);
            part.add(PathMark{frame, {.stroke = colour, .width = 2.5, .dashed = dashed}});
        },
        false);
}

Link shade(const Anchor& around, const QColor& colour, double margin) {
    return linkBetween(around, around,
                       [=](const Part& part, const Metrics&, const QRectF& box, const QRectF&) {
                           QPainterPath wash;
                           wash.addRoundedRect(grown(box, margin), 8, 8);
                           part.add(PathMark{wash, {.fill = part.theme().tint(colour, 0.13)}});
                       });
}

Link bracket(const Anchor& around, Side side, const QColor& colour) {
    return linkBetween(around, around,
                       [=](const Part& part, const Metrics&, const QRectF& box, const QRectF&) {
                           const QLineF edge = wholeEdgeOf(box, side, 8);
                           const QPointF tip = -6 * outwards(side);
                           drawLine(part, {edge.p1() + tip, edge.p1(), edge.p2(), edge.p2() + tip},
                                    {.stroke = colour, .width = 2});
                       });
}

Link funnel(const Anchor& from, const Anchor& to, const QColor& colour) {
    return linkBetween(from, to, [=](const Part& part, const Metrics&, const QRectF& a, const QRectF& b) {
        const QLineF start = wholeEdgeOf(a, facing(a, b));
        const QLineF end = wholeEdgeOf(b, facing(b, a));
        QPainterPath band;
        band.addPolygon(QPolygonF({start.p1(), start.p2(), end.p2(), end.p1(), start.p1()}));
        part.add(PathMark{band, {.fill = withAlpha(colour, 0.14)}});
    });
}

} // namespace attnlab
