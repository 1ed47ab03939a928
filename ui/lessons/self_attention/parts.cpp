#include "ui/lessons/self_attention/parts.h"

#include "ui/figures/layout/container.h"

namespace attnlab::lessons::self_attention {
namespace {

constexpr double labelMargin = 1.1;

void letCornerBeDragged(const Plane& plane, const Table& values, int row, const QRectF& range) {
    const QRectF reach = grown(range, -labelMargin);
    const auto drag = [=, store = values.store, unmap = plane.unmapper()](Scene& scene, QPointF, QPointF to) {
        const QPointF point = unmap(to);
        store(scene, row, 0, std::round(10 * std::clamp(point.x(), reach.left(), reach.right())) / 10);
        store(scene, row, 1, std::round(10 * std::clamp(point.y(), reach.top(), reach.bottom())) / 10);
    };
    plane.part().add(Hotspot{.area = rectAround(plane.map(pointOf(values.values.row(row))), 40, 40),
                             .tip = i18n("Drag this value"),
                             .drag = drag});
}

} // namespace

Node roleName(const Theme& theme, Stage role) {
    switch (role) {
    case Stage::Query:
        return mathOf(i18n("query $q$"), {wordSize::label, theme.query});
    case Stage::Key:
        return mathOf(i18n("key $k$"), {wordSize::label, theme.key});
    case Stage::Value:
        return mathOf(i18n("value $v$"), {wordSize::label, theme.value});
    default:
        return mathOf(i18n("output $z$"), {wordSize::label, theme.value});
    }
}

Node weightBarOf(double weight, double whole, double height, double before) {
    return leafOf(
        [=](const Metrics& metrics, QSizeF) { return Extent(metrics(whole), metrics(height)); },
        [=](const Part& part, const QRectF& box, const Metrics&) {
            drawBox(part.sub("lane"), box, {.fill = part.theme().tint(part.theme().weight, 0.08)}, 2);
            drawBox(part.sub("bar"),
                    {box.left() + before * box.width(), box.top(), weight * box.width(), box.height()},
                    {.fill = part.theme().weight}, 2);
        });
}

void drawSquares(const Plane& plane, const QRectF& range) {
    const double side = std::ceil(std::max(range.width(), range.height()) / 8);
    const auto rule = [&](QPointF from, QPointF to, bool axis) {
        drawLine(plane.part().sub("squares"), {plane.map(from), plane.map(to)},
                 {.stroke = withAlpha(plane.theme().muted, axis ? 0.7 : 0.3), .width = axis ? 1.5 : 1});
    };
    for (int i = qCeil(range.left() / side); i * side <= range.right(); ++i)
        rule({i * side, range.top()}, {i * side, range.bottom()}, i == 0);
    for (int i = qCeil(range.top() / side); i * side <= range.bottom(); ++i)
        rule({range.left(), i * side}, {range.right(), i * side}, i == 0);
}

QRectF rangeAround(const Matrix& points) {
    const auto low = [&](int axis) { return std::floor(std::min(0.0F, points.col(axis).minCoeff())); };
    const auto high = [&](int axis) { return std::ceil(std::max(1.0F, points.col(axis).maxCoeff())); };
    QRectF range(QPointF(low(0), low(1)), QPointF(high(0), high(1)));
    // Typed numbers must not squeeze the picture into a sliver.
    const double least = 0.6 * std::max(range.width(), range.height());
    range.setSize(range.size().expandedTo({least, least}));
    return grown(range, labelMargin);
}

QPointF pointOf(const Vector& vector) {
    return {vector[0], vector[1]};
}

Node triangleOf(const Blend& blend, const QRectF& range, const DrawingSize& size) {
    return planeOf(range, size, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        const Matrix& V = blend.values.values;
        const QList<QPointF> corners{pointOf(V.row(0)), pointOf(V.row(1)), pointOf(V.row(2))};
        const QPointF centre = (corners[0] + corners[1] + corners[2]) / 3;
        const bool known = blend.weights.size() > 0;
        const QPointF output = known ? pointOf(blend.weights * V) : centre;
        const auto placed = [](const QString& name, const QString& x, const QString& y) {
            return QString("%1 (%2, %3)").arg(name, x, y);
        };
        drawSquares(plane, range);
        plane.polygon(corners, {withAlpha(theme.value, 0.08), theme.tint(theme.value, 0.45)});
        for (int key = 0; known && key < corners.size(); ++key)
            plane.line({corners[key], output}, {.stroke = withAlpha(theme.weight, 0.7),
                                                .width = 1 + 3.0 * blend.weights[key],
                                                .dashed = true});
        for (int key = 0; key < corners.size(); ++key) {
            plane.dot(corners[key], theme.value, known ? 6 + 14 * blend.weights[key] : 8);
            const Node share =
                rowOf({textOf(i18n("weight"), {wordSize::number, theme.weight}), blend.shares[key]},
                      {.gap = 4, .wraps = false});
            plane.label(
                columnOf({textOf(placed(blend.words[key], plainNumber(V(key, 0)), plainNumber(V(key, 1))),
                                 {wordSize::label, theme.value}),
                          share},
                         {.gap = 0}),
                corners[key], corners[key].y() < centre.y() ? QPointF(0, -1) : QPointF(1, 0.5));
            if (blend.values.store)
                letCornerBeDragged(plane, blend.values, key, range);
        }
        if (!known)
            return plane.label(blend.outputName + " ?", centre, {wordSize::label, {}, true}, {0, 1});
        plane.dot(output, theme.text, 6);
        QStringList terms;
        for (int key = 0; key < corners.size(); ++key)
            terms << placed(formatNumber(blend.weights[key], 2) + " ×", plainNumber(V(key, 0)),
                            plainNumber(V(key, 1)));
        const QString result =
            placed(blend.outputName, formatNumber(output.x(), 1), formatNumber(output.y(), 1));
        plane.label(
            rowOf({space(8),
                   textOf(result, {wordSize::label, {}, true}).worked(result + " ≈ " + terms.join(" + "))},
                  {.gap = 0, .wraps = false}),
            output, {1, 0.2});
    });
}

void linkAllPairs(Page& page, const Nodes& from, const Nodes& to, double opacity) {
    for (const Node& start : from)
        for (const Node& end : to)
            page.add(arrow(start, end,
                           {.colour = withAlpha(page.theme().weight, opacity),
                            .width = 1.3,
                            .head = false,
                            .route = LinkStyle::Route::Straight}));
}

} // namespace attnlab::lessons::self_attention
