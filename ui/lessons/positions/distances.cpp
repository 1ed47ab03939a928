// The distances between position vectors, and the bug that spoils them.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

Table distanceTable(SinusoidLayout layout) {
    return numbered(distances(sinusoidalPositions(smallLength, smallWidth, 10000, layout)));
}

/// Three starts, early, middle and late, of which the nearest gives way to the shift's own.
std::array<int, 3> startsAround(Shift shift) {
    const int last = smallLength - 1 - shift.offset;
    std::array<int, 3> starts{last / 6, last / 2, last - last / 6};
    *std::ranges::min_element(starts, {}, [&](int start) { return std::abs(start - shift.from); }) =
        shift.from;
    return starts;
}

/// A frame round the cells that lie `offset` right of a square map's diagonal.
Link offsetBand(const CellsNode& map, int offset) {
    return inFront({[=](const Part& part, const Metrics&) {
        const QRectF first = map.cell(0, offset).box(),
                     last = map.cell(smallLength - 1 - offset, smallLength - 1).box();
        QPainterPath band;
        band.addPolygon(QPolygonF({first.topLeft(), first.topRight(), last.topRight(), last.bottomRight(),
                                   last.bottomLeft(), first.bottomLeft(), first.topLeft()}));
        part.add(PathMark{band, {.stroke = Qt::white, .width = 1.5}});
    }});
}

/// Rings a cell, and leads from it to its card if there is one.
Link calloutOf(const Anchor& cell, const Anchor& cells, const Anchor& card) {
    return inFront({[=](const Part& part, const Metrics&) {
        constexpr double radius = 9;
        const QPointF at = cell.box().center(), edge(cells.box().right() + 4, at.y());
        QPainterPath path;
        path.addEllipse(at, radius, radius);
        if (!card.box().isNull()) {
            path.moveTo(at + QPointF(radius, 0));
            path.lineTo(edge);
            path.connectPath(curveBetween(edge, leftOf(card.box()), Qt::Horizontal));
        }
        drawOnCells(part, path, part.theme().text);
    }});
}

constexpr int longestOffset = 15;
/// The offsets and distances that the curve's box spans.
constexpr QRectF curveRange(-1, -0.9, 17.5, 4.7);

/// The distance at each offset, with one of them marked.
Node distanceCurve(Shift chosen) {
    return planeOf(
        curveRange, {{340, 340}, {420, 380}},
        [=](Plane& plane) {
            const Theme& theme = plane.theme();
            const QColor colour = positionColour(theme);
            const auto at = [](int offset) { return QPointF(offset, distanceOf({0, offset})); };
            QList<QPointF> curve;
            for (int offset = 0; offset <= longestOffset; ++offset)
                curve << at(offset);
            plane.arrow({}, {longestOffset + 1, 0}, {.stroke = theme.muted});
            plane.line(curve, {.stroke = theme.muted, .width = 3});
            plane.line({{static_cast<double>(chosen.offset), 0}, at(chosen.offset)},
                       {.stroke = colour, .width = 3});
            plane.dot(at(chosen.offset), colour, 9);
            plane.label(textOf(formatNumber(distanceOf(chosen), 2), {30, colour, true})
                            .worked(distanceWorking(chosen)),
                        at(chosen.offset), {0.4, 1});
            for (int offset = 0; offset <= longestOffset; offset += 3)
                plane.label(asText(offset), {static_cast<double>(offset), 0},
                            {wordSize::note, offset == chosen.offset ? colour : theme.muted}, {0, -1});
            plane.label(noteOf(i18n("dips: the fastest clock comes round again"), 190), at(6), {1, -1});
            plane.label(i18n("offset between the positions"), {longestOffset / 2.0, -0.62},
                        {wordSize::note, theme.muted}, {});
        },
        true);
}

constexpr int slipHops = 5;

/// Columns 0 and 1 of position `t`, as a point.
QPointF firstPairAt(double t, double cosineSpeed) {
    return {std::sin(t), std::cos(cosineSpeed * t)};
}

/// That point at the first positions, with a line for each hop of `offset`.
Node hopsOfFirstPair(double cosineSpeed, int offset, const QColor& colour) {
    return planeOf({-1.3, -1.25, 2.75, 2.55}, {{300, 280}, {400, 370}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        addFace(plane);
        const auto at = [=](int t) { return firstPairAt(t, cosineSpeed); };
        for (int t = 0; t < slipHops; ++t)
            plane.line({at(t), at(t + offset)}, {.stroke = colour, .width = 3.5});
        for (int t = 0; t < slipHops + offset; ++t) {
            if (t >= slipHops && t < offset)
                continue;
            // Off the circle the path doubles back, and "outwards" would put two labels in one place.
            const QPointF side = cosineSpeed == 1 ? at(t) : QPointF(0, t % 3 == 2 ? -1 : 1);
            plane.dot(at(t), theme.text, 6);
            plane.label(t == 0 ? QString("t = 0") : asText(t), at(t), {wordSize::note, theme.text}, side);
        }
        for (int t = 0; t < slipHops; ++t) {
            const QPointF hop = at(t + offset) - at(t), left(-hop.y(), hop.x());
            const double length = std::hypot(hop.x(), hop.y());
            plane.label(textOf(formatNumber(length, 2), {wordSize::number, colour, true})
                            .worked(QString("%1 = √(%2² + %3²)")
                                        .arg(formatNumber(length, 3), formatNumber(std::abs(hop.x()), 3),
                                             formatNumber(std::abs(hop.y()), 3))),
                        at(t) + hop / 2, cosineSpeed == 1 ? -left : left);
        }
    });
}

} // namespace

void distanceMatrix(Page& page) {
    const Theme& theme = page.theme();
    const Shift chosen = chooseShift(page);
    Table table = distanceTable(SinusoidLayout::Interleaved);
    table.working = [](int from, int to) {
        return distanceWorking({std::min(from, to), std::abs(to - from)});
    };
    const QColor colour = positionColour(theme);
    const ColourScale scale{ColourScale::Map::Viridis, 0, std::ceil(table.values.maxCoeff())};
    const CellsNode map = heatmapOf(table, {.scale = scale,

                                            .columnsAre = i18n("position"),
                                            .numbers = false,
                                            .colourBar = false,
                                            .dense = QSizeF(400, 400)});
    page.add(offsetBand(map, chosen.offset));
    const Node curve = distanceCurve(chosen);
    const Anchor marked = Anchor(curve).at((chosen.offset - curveRange.left()) / curveRange.width(),
                                           (curveRange.bottom() - distanceOf(chosen)) / curveRange.height());
    Nodes pairs;
    for (const int from : startsAround(chosen)) {
        pairs.push_back(chipOf(i18n("%1 and %2", from, from + chosen.offset),
                               {.colour = colour, .size = wordSize::label}));
        page.add(calloutOf(map.cell(from, from + chosen.offset), map.cells(),
                           page.isNarrow() ? Anchor() : pairs.back()));
        if (!page.isNarrow())
            page.add(arrow(pairs.back(), marked,
                           {.colour = colour, .head = false, .from = Side::Right, .to = Side::Left}));
    }
    page.show(
        rowOf({byPosition(theme, atLeast({page.isNarrow() ? 0.0 : 410, 0}, atMost({410, 422}, map))),
               byWidth(columnOf({columnOf(pairs, {.gap = 22}), space(130)}), {}),
               columnOf({textOf(i18n("distance between their vectors"), {wordSize::label, {}, true}), curve},
                        {.gap = 0})},
              {.gap = 30}));

    page.setLegend(scale);
    page.setNumbers(table);
    creditFormula(page);
    page.setCaption(i18n("Each diagonal has one colour: the distance between two position vectors depends "
                         "only on the offset. On the marked one it is %1, early or late in a text.",
                         formatNumber(distanceOf(chosen), 2)));
    page.setNotes(
        i18n("Each row of the map is the same curve, moved along to its own start. Farther "
             "is only roughly farther, though: offset 3 gives %1, but offset 6 gives %2, because the "
             "fastest clock comes round again about every six positions. With a larger d there are "
             "more clocks, and the wobble evens out.",
             formatNumber(table.values(0, 3), 3), formatNumber(table.values(0, 6), 3)));
}

void slip(Page& page) {
    const Theme& theme = page.theme();
    const int k = page.control(controls::slipOffset);
    const QStringList names{i18n("Correct: count pairs"), i18n("Bug: count columns")};
    const QStringList code{i18n("i = column // 2"), i18n("i = column")};
    Nodes cards;
    for (const int side : {0, 1}) {
        const QColor colour = side == 0 ? grantedColour(theme) : failedColour(theme);
        const double speed = angularSpeed(side, smallWidth);
        const auto columnLine = [&](int column, int i, const QString& wave) {
            const QString omega = speedText(angularSpeed(i, smallWidth));
            const QColor ink = i > 0 ? colour : theme.text;
            return columnOf(
                {textOf(i18n("column %1", column), {wordSize::number, ink, true}),
                 formulaOf(QString("i = %1").arg(i), {24, ink}),
                 formulaOf(QString(R"(%1 = \text{%2}(%3t))")
                               .arg(column == 0 ? "x" : "y", wave, i > 0 ? omega + "\\," : ""),
                           {24, ink})
                     .worked(QString("%1 = 1 / 10000^(%2/%3)").arg(omega).arg(2 * i).arg(smallWidth))},
                {.gap = 2, .align = Qt::AlignLeft});
        };
        cards.push_back(
            panelOf(columnOf({rowOf({textOf(names[side], {wordSize::label, colour, true}),
                                     chipOf(code[side], {.colour = colour, .size = wordSize::number})},
                                    {.gap = 14}),
                              rowOf({columnOf({columnLine(0, 0, "sin"), columnLine(1, side, "cos")},
                                              {.gap = 28, .align = Qt::AlignLeft}),
                                     hopsOfFirstPair(speed, k, colour)},
                                    {.gap = 8})},
                             {.gap = 8}),
                    {.padding = 12}));
    }
    page.show(columnOf(
        {rowOf({textOf(i18n("the speed of pair i:")), formulaOf(R"(ω_i = 1\,/\,10000^{2i/d})", {26})},
               {.gap = 10}),
         rowOf(cards, {.gap = 20}), noteOf(i18n("dots: (x, y) at position t; on each line, its length"))},
        {.gap = 8}));

    page.setNumbers(distanceTable(SinusoidLayout::ColumnSlip));
    creditFormula(page);
    page.setCaption(i18n("With the column’s number for i, a cosine runs slower than its sine, and the hand’s "
                         "tip leaves its circle. Equal offsets no longer give equal distances."));
    page.setNotes(
        i18n("In the paper’s formula, columns 2i and 2i + 1 share the exponent 2i/d. Tutorial code often "
             "loops over the columns and uses the loop’s index for i. The heatmap still looks plausible "
             "and a model still trains, which is why the bug survives. The distances give it away."));
}

} // namespace attnlab::lessons::positions
