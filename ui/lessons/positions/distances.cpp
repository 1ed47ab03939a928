// The distances between position vectors, and the bug that spoils them.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

Table distanceTable(SinusoidLayout layout) {
    return numbered(distances(sinusoidalPositions(smallLength, smallWidth, 10000, layout)));
}

/// A bar for the distance from the shift's start to each position, with that to its end marked.
Node distanceBars(const Table& table, Shift shift) {
    return planeOf(
        {-1, -1.3, smallLength + 1, 5.2}, {{300, 110}, {980, 140}},
        [=](Plane& plane) {
            const Theme& theme = plane.theme();
            const QColor colour = positionColour(theme);
            const auto row = table.values.row(shift.from);
            plane.part().add(Hotspot{.area = plane.map(QRectF(0, -1.3, smallLength, 1.3)),
                                     .drag = [unmap = plane.unmapper()](Scene& scene, QPointF, QPointF to) {
                                         controls::position.set(
                                             std::clamp(qRound(unmap(to).x()), 0, smallLength - 1))(scene);
                                     }});
            double nearby = 0;
            for (int t = 0; t < smallLength; ++t) {
                const QRectF bar = plane.map(QRectF(t - 0.4, 0, 0.8, row[t]));
                if (std::abs(t - shift.to()) <= 2)
                    nearby = std::max<double>(nearby, row[t]);
                if (t == shift.from)
                    continue;
                drawBox(plane.part().sub("bar", t), bar,
                        {.fill = t == shift.to() ? colour : theme.tint(colour, 0.22)}, 0);
                plane.part().add(
                    Hotspot{.area = bar, .working = [=] {
                                return distanceWorking({std::min(t, shift.from), std::abs(t - shift.from)});
                            }});
            }
            plane.line({{-0.5, 0}, {smallLength - 0.5, 0}}, {.width = 1.2});
            plane.dot(QPointF(shift.from, 0), theme.text, 6);
            plane.label(textOf(formatNumber(distanceOf(shift), 2), {wordSize::label, colour, true})
                            .worked(distanceWorking(shift)),
                        QPointF(shift.to(), nearby - 0.2), {0, 1});
            plane.label(asText(shift.from), QPointF(shift.from, -0.75), {wordSize::number, theme.text, true},
                        {});
            plane.label(asText(shift.to()), QPointF(shift.to(), -0.75), {wordSize::number, colour, true}, {});
            if (plane.map(QRectF(0, 0, shift.offset, 1)).width() > plane.metrics()(44)) {
                const double clear = plane.metrics()(15) / plane.map(QRectF(0, 0, 1, 1)).width();
                plane.arrow({shift.from + clear, -0.75}, {shift.to() - clear, -0.75},
                            {.stroke = colour, .width = 2});
            }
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
    std::vector<int> starts{8, chosen.from, smallLength - 9 - chosen.offset};
    std::ranges::sort(starts);
    Nodes rows{paragraphOf(
        i18n("each bar: the distance between two positions’ vectors; dark: offset %1", chosen.offset),
        {wordSize::number}, 900)};
    for (const int from : starts) {
        const Node name = textOf(i18n("from position %1", from), {wordSize::label, {}, true});
        const Node bars = distanceBars(table, {from, chosen.offset});
        rows.push_back(page.isNarrow() ? columnOf({name, bars}, {.gap = 0})
                                       : rowOf({atLeast({190, 0}, name), bars}, {.gap = 10}));
    }
    rows.push_back(
        textOf(i18n("to position 0, 1, 2 … %1 →", smallLength - 1), {wordSize::number, theme.muted}));
    page.show(columnOf(rows, {.gap = 2}));

    page.setNumbers(table);
    creditFormula(page);
    page.setHint(i18n("Drag under the bars to move a start"));
    page.setCaption(i18n("Move the start, and the whole pattern of distances moves with it. At the same "
                         "offset, the dark bar, the distance is %1 wherever it starts.",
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
    const QStringList names{i18n("Right: count pairs"), i18n("Bug: count columns")};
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
