// The distances between position vectors, and the bug that spoils them.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

Table distanceTable(SinusoidLayout layout) {
    return numbered(distances(sinusoidalPositions(smallLength, smallWidth, 10000, layout)));
}

/// Frames the diagonal of an offset, and marks cells on it.
Link markDiagonal(const CellsNode& map, int offset, const std::vector<int>& starts) {
    return inFront({[=](const Part& part, const Metrics&) {
        const QRectF first = map.cell(0, offset).box(),
                     last = map.cell(smallLength - 1 - offset, smallLength - 1).box();
        const QPointF across(0.6 * first.width(), -0.6 * first.height());
        QPainterPath band;
        band.addPolygon(QPolygonF({first.topLeft() + across, last.bottomRight() + across,
                                   last.bottomRight() - across, first.topLeft() - across}));
        band.closeSubpath();
        part.add(PathMark{band, {.stroke = part.theme().background, .width = 2.5}});
        for (const int from : starts)
            drawCircle(part, map.cell(from, from + offset).box().center(), 8,
                       {part.theme().text, part.theme().background, 3});
    }});
}

constexpr int slipHops = 5;

/// Columns 0 and 1 of position `t`, as a point.
QPointF firstPairAt(double t, double cosineSpeed) {
    return {std::sin(t), std::cos(cosineSpeed * t)};
}

/// That point at the first positions, with a line for each hop of `offset`.
Node hopsOfFirstPair(double cosineSpeed, int offset, const QColor& colour) {
    return planeOf({-1.35, -1.3, 2.7, 2.65}, {{190, 190}, {300, 300}}, [=](Plane& plane) {
        addFace(plane);
        const auto at = [=](int t) { return firstPairAt(t, cosineSpeed); };
        plane.line({{}, at(1)}, {.stroke = plane.theme().muted, .width = 3});
        plane.dot({}, plane.theme().muted, 4);
        for (int t = 0; t < slipHops; ++t)
            plane.line({at(t), at(t + offset)}, {.stroke = colour, .width = 3.5});
        for (int t = 0; t < slipHops + offset; ++t) {
            if (t >= slipHops && t < offset)
                continue;
            plane.dot(at(t), colour, 6);
            plane.label(asText(t), at(t), {wordSize::number, colour, true}, at(t));
        }
    });
}

Node hopLengths(double cosineSpeed, int offset, const QColor& colour) {
    std::vector<RankedBar> bars;
    for (int t = 0; t < slipHops; ++t) {
        const QPointF hop = firstPairAt(t + offset, cosineSpeed) - firstPairAt(t, cosineSpeed);
        const double length = std::hypot(hop.x(), hop.y());
        bars.push_back({.name = QString("%1 → %2").arg(t).arg(t + offset),
                        .value = length,
                        .text = formatNumber(length, 2),
                        .colour = colour,
                        .strong = true,
                        .working = QString("%1 = √(%2² + %3²)")
                                       .arg(formatNumber(length, 3), formatNumber(std::abs(hop.x()), 3),
                                            formatNumber(std::abs(hop.y()), 3))});
    }
    return rankedBarsOf(bars, offset == 1 ? 1 : 2 * std::numbers::sqrt2, 110);
}

} // namespace

void distanceMatrix(Page& page) {
    const Theme& theme = page.theme();
    const Shift chosen = chooseShift(page);
    Table table = distanceTable(SinusoidLayout::Interleaved);
    table.working = [](int from, int to) {
        return distanceWorking({std::min(from, to), std::abs(to - from)});
    };
    const ColourScale scale{ColourScale::Map::Viridis, 0, table.values.maxCoeff()};
    const double side = page.isNarrow() ? 330 : 225;
    const CellsNode map = heatmapOf(table, {.scale = scale,
                                            .columnsAre = i18n("position"),
                                            .numbers = false,
                                            .colourBar = false,
                                            .dense = QSizeF(side, side)});
    std::vector<int> starts{2, chosen.from, smallLength - 4 - chosen.offset};
    std::ranges::sort(starts);
    Nodes lines;
    for (const int from : starts) {
        const Shift shift{from, chosen.offset};
        const QString tex = QString(R"(‖\text{PE}(%1) - \text{PE}(%2)‖ = %3)")
                                .arg(asText(from), asText(shift.to()), formatNumber(distanceOf(shift), 2));
        if (!lines.empty())
            lines.push_back(space(4, page.isNarrow() ? 4 : 90));
        lines.push_back(formulaOf(tex, {26}).worked(distanceWorking(shift)));
        if (!page.isNarrow())
            page.add(inFront(arrow(map.cell(from, shift.to()), Anchor(lines.back()).at(-0.03, 0.5),
                                   {.colour = theme.text, .from = Side::Right, .to = Side::Left})));
    }
    page.add(markDiagonal(map, chosen.offset, starts));
    const Node heading = textOf(i18n("the framed diagonal: offset %1", chosen.offset),
                                {wordSize::label, positionColour(theme), true});
    const Node bar =
        rowOf({textOf(i18n("distance"), {wordSize::note}), colourBarOf(scale)}, {.gap = 10, .wraps = false});
    page.show(
        rowOf({columnOf({atLeast({0, page.isNarrow() ? 540.0 : 0}, byPosition(theme, map)), bar}, {.gap = 4}),
               columnOf({heading, columnOf(lines, {.gap = 6, .align = Qt::AlignLeft})}, {.gap = 12})},
              {.gap = 50}));
    page.add({[map](const Part& part, const Metrics&) {
        const CellGrid grid{map.cells().box(), {0, smallLength}, {0, smallLength}};
        part.add(Hotspot{.area = grid.area, .drag = [grid](Scene& scene, QPointF, QPointF to) {
                             const Cell cell = grid.pinAt(to).cell;
                             controls::position.set(std::min(cell.row, cell.column))(scene);
                             controls::offset.set(std::clamp(std::abs(cell.row - cell.column), 1,
                                                             qRound(controls::offset.range.high)))(scene);
                         }});
    }});

    page.setNumbers(table);
    creditFormula(page);
    page.setHint(i18n("Drag to choose two positions"));
    page.setCaption(i18n("Each cell is the distance between two positions’ vectors: %1 all along the framed "
                         "diagonal. The ripples are the fast clocks coming round again.",
                         formatNumber(distanceOf(chosen), 2)));
    page.setNotes(
        i18n("Cells with the same offset lie on one diagonal, and each diagonal is constant. Farther "
             "is only roughly farther, though: offset 3 gives %1, but offset 6 gives %2, because the "
             "fastest clock comes round again about every six positions. With a larger d there are "
             "more clocks, and the wobble evens out.",
             formatNumber(table.values(0, 3), 3), formatNumber(table.values(0, 6), 3)));
}

void slip(Page& page) {
    const Theme& theme = page.theme();
    const int k = page.control(controls::slipOffset);
    const QStringList names{i18n("Right: count pairs"), i18n("Bug: count columns")};
    const QStringList code{i18n("i = column // 2"), i18n("i = column")};
    Nodes cards;
    for (const int side : {0, 1}) {
        const QColor colour = side == 0 ? grantedColour(theme) : failedColour(theme);
        const double speed = angularSpeed(side, smallWidth);
        const auto columnLine = [&](int column, int i, const QString& wave) {
            const QString omega = speedText(angularSpeed(i, smallWidth));
            const QColor ink = i > 0 ? colour : theme.text;
            return Nodes{
                textOf(i18n("column %1", column), {wordSize::number, ink}),
                formulaOf(QString("i = %1").arg(i), {24, ink}),
                formulaOf(QString(R"(\text{%1}(%2t))").arg(wave, i > 0 ? omega + "\\," : ""), {24, ink})
                    .aligned(Qt::AlignLeft)
                    .worked(QString("%1 = 1 / 10000^(%2/%3)").arg(omega).arg(2 * i).arg(smallWidth))};
        };
        cards.push_back(
            panelOf(columnOf({rowOf({textOf(names[side], {wordSize::label, colour, true}),
                                     chipOf(code[side], {.colour = colour, .size = wordSize::number})},
                                    {.gap = 14}),
                              gridOf({columnLine(0, 0, "sin"), columnLine(1, side, "cos")},
                                     {.columnGap = 28, .rowGap = 2}),
                              rowOf({hopsOfFirstPair(speed, k, colour),
                                     titled(i18n("length of a hop"), hopLengths(speed, k, colour))},
                                    {.gap = 8})},
                             {.gap = 8}),
                    {.padding = 12}));
    }
    page.show(
        columnOf({rowOf({textOf(i18n("a column’s speed:")), formulaOf(R"(ω_i = 1\,/\,10000^{2i/d})", {26})},
                        {.gap = 10}),
                  rowOf(cards, {.gap = 20})},
                 {.gap = 8}));

    page.setNumbers(distanceTable(SinusoidLayout::ColumnSlip));
    creditFormula(page);
    page.addFootnote(i18n("dots: the tip of the first clock’s hand, by position"));
    page.setCaption(i18n("With the column’s number for i, a cosine runs slower than its sine, and the hand’s "
                         "tip leaves its circle. Equal offsets no longer give equal distances."));
    page.setNotes(
        i18n("In the paper’s formula, columns 2i and 2i + 1 share the exponent 2i/d. Tutorial code often "
             "loops over the columns and uses the loop’s index for i. The heatmap still looks plausible "
             "and a model still trains, which is why the bug survives. The distances give it away."));
}

} // namespace attnlab::lessons::positions
