// The distances between position vectors, and the bug that spoils them.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

Table distanceTable(SinusoidLayout layout) {
    return numbered(distances(sinusoidalPositions(smallLength, smallWidth, 10000, layout)));
}

/// A bar for the distance from the shift's start at each of `offsets`, with the shift's own marked.
Nodes distanceBars(const Theme& theme, Shift shift, Span offsets) {
    Table table{Matrix(1, offsets.last() + 1)};
    table.working = [shift](int, int offset) { return distanceWorking({shift.from, offset}); };
    for (int offset = 0; offset < table.columns(); ++offset)
        table.values(0, offset) = static_cast<float>(distanceOf({shift.from, offset}));
    Nodes bars;
    for (const int offset : offsets.indices())
        bars.push_back(columnOf({barOf(table, 0, offset,
                                       {.colour = positionColour(theme),
                                        .high = table.values.maxCoeff(),
                                        .quiet = offset != shift.offset,
                                        .tallest = 70}),
                                 noteOf(i18n("to %1", shift.from + offset))},
                                {.gap = 0})
                           .aligned(Qt::AlignBottom));
    return bars;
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
    std::vector<int> starts{8, chosen.from, smallLength - 9 - chosen.offset};
    std::ranges::sort(starts);
    Span offsets = Span::around(chosen.offset - 1, smallLength, page.isNarrow() ? 3 : 8);
    ++offsets.first;
    std::vector<Nodes> rows{{textOf(i18n("Offset"), {wordSize::label, theme.muted})}};
    for (const int offset : offsets.indices())
        rows[0].push_back(
            atLeast({page.isNarrow() ? 0.0 : 90.0, 0},
                    textOf("+" + asText(offset), {wordSize::label, {}, offset == chosen.offset})));
    for (const int from : starts) {
        rows.push_back(distanceBars(theme, {from, chosen.offset}, offsets));
        rows.back().insert(rows.back().begin(),
                           textOf(i18n("from position %1", from), {wordSize::label, {}, true}));
    }
    const int marked = chosen.offset - offsets.first + 1;
    page.add(outline(Anchor(rows.front()[marked]) | rows.back()[marked], positionColour(theme), false, 2));
    page.show(columnOf({paragraphOf(i18n("Distance between two positions’ vectors"),
                                    {wordSize::label, positionColour(theme), true}, 900),
                        gridOf(rows, {.columnGap = 14, .rowGap = 8})},
                       {.gap = 8}));

    page.setNumbers(table);
    creditFormula(page);
    page.setCaption(i18n("The rows are the same: at the framed offset the distance is %1 from any start. It "
                         "dips near offset 6, where the fastest clock has come full circle.",
                         formatNumber(distanceOf(chosen), 2)));
    page.setNotes(
        i18n("Each row of bars is the same curve, moved along to its own start. Farther "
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
         rowOf(cards, {.gap = 20})},
        {.gap = 8}));

    page.setNumbers(distanceTable(SinusoidLayout::ColumnSlip));
    creditFormula(page);
    page.addFootnote(i18n("dots: (x, y) at position t; on each line, its length"));
    page.setCaption(i18n("With the column’s number for i, a cosine runs slower than its sine, and the hand’s "
                         "tip leaves its circle. Equal offsets no longer give equal distances."));
    page.setNotes(
        i18n("In the paper’s formula, columns 2i and 2i + 1 share the exponent 2i/d. Tutorial code often "
             "loops over the columns and uses the loop’s index for i. The heatmap still looks plausible "
             "and a model still trains, which is why the bug survives. The distances give it away."));
}

} // namespace attnlab::lessons::positions
