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
    Nodes cards{
        textOf(i18n("The marked diagonal: offset %1", chosen.offset), {wordSize::token, colour, true})};
    for (const int from : startsAround(chosen)) {
        const Shift shift{from, chosen.offset};
        const Node length =
            formulaOf(QString(R"(‖\text{PE}(%1) − \text{PE}(%2)‖ =)").arg(shift.to()).arg(from), {28});
        const Node number =
            textOf(formatNumber(distanceOf(shift), 2), {30, colour, true}).worked(distanceWorking(shift));
        cards.push_back(
            panelOf(atLeast({400, 52}, rowOf({length, number}, {.gap = 10, .wraps = false})), {colour, 12}));
        page.add(
            calloutOf(map.cell(from, shift.to()), map.cells(), page.isNarrow() ? Anchor() : cards.back()));
    }
    cards.push_back(columnOf(
        {paragraphOf(
             i18n("Colour: the distance between two positions’ vectors, the length of their difference"),
             {wordSize::number}, 440),
         colourBarOf(scale)},
        {.gap = 2}));
    page.show(rowOf({byPosition(theme, atMost({410, 422}, map)), columnOf(cards, {.gap = 18})}, {.gap = 50}));

    page.setNumbers(table);
    creditFormula(page);
    page.setCaption(
        i18n("Each diagonal has one colour: the distance depends only on how far apart two positions "
             "are. On the marked one it is %1, early or late in a text.",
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
