// The distances between position vectors, and the bug that spoils them.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

Table distanceTable(SinusoidLayout layout) {
    return numbered(distances(sinusoidalPositions(smallLength, smallWidth, 10000, layout)));
}

Link ringAround(const Anchor& cell, const QColor& colour) {
    return {[=](const Part& part, const Metrics&) {
                drawCircle(part, cell.box().center(), 9, {colour, part.theme().background, 3});
            },
            false};
}

/// The path of the point whose coordinates are columns 0 and 1, with a dot for each of the first positions.
Node pathOfFirstPair(double cosineSpeed, const QColor& colour) {
    return planeOf({-1.1, -1.1, 2.2, 2.2}, {{150, 150}, {270, 270}}, [=](Plane& plane) {
        constexpr int last = 19, samplesPerPosition = 12;
        const auto at = [=](double t) { return QPointF(std::sin(t), std::cos(cosineSpeed * t)); };
        addFace(plane);
        QList<QPointF> path;
        for (int i = 0; i <= last * samplesPerPosition; ++i)
            path << at(static_cast<double>(i) / samplesPerPosition);
        plane.line(path, {.stroke = colour, .width = 2.5});
        for (int t = 0; t <= last; ++t)
            plane.dot(at(t), colour, 4.5);
    });
}

} // namespace

void distanceMatrix(Page& page) {
    const Theme& theme = page.theme();
    const Shift chosen = chooseShift(page);
    const Table table = distanceTable(SinusoidLayout::Interleaved);
    const ColourScale scale{ColourScale::Map::Viridis, 0, table.values.maxCoeff()};
    const double side = page.isNarrow() ? 330 : 205;
    const CellsNode map = heatmapOf(table, {.scale = scale,

                                            .columnsAre = i18n("position"),
                                            .numbers = false,
                                            .colourBar = false,
                                            .dense = QSizeF(side, side)});
    std::vector<int> starts{2, chosen.from, smallLength - 4 - chosen.offset};
    std::ranges::sort(starts);
    const QColor colour = failedColour(theme);
    Nodes rulers;
    for (const int from : starts) {
        const Shift shift{from, chosen.offset};
        const QString label =
            i18n("%1 to %2: distance %3", from, shift.to(), formatNumber(distanceOf(shift), 2));
        rulers.push_back(
            rulerOf({{shift, label, colour}}, {.most = 440}).answers({.tip = distanceWorking(shift)}));
        const Anchor cell = map.cell(from, shift.to());
        if (!page.isNarrow())
            page.add(
                inFront(arrow(cell, Anchor(rulers.back()).at(0, 0.63),
                              {.colour = colour, .head = false, .from = Side::Right, .to = Side::Left})));
        page.add(ringAround(cell, colour));
    }
    rulers.push_back(rowOf(
        {textOf(i18n("near"), {wordSize::note}), colourBarOf(scale), textOf(i18n("far"), {wordSize::note})},
        {.gap = 10, .wraps = false}));
    page.show(rowOf(
        {atLeast({0, page.isNarrow() ? 540.0 : 0}, byPosition(theme, map)), columnOf(rulers, {.gap = 14})},
        {.gap = 44}));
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
    page.setCaption(
        i18n("Each cell is the distance between two positions’ vectors. Every diagonal has one colour: "
             "this hop measures %1 wherever it starts.",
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
    const Table tables[] = {distanceTable(SinusoidLayout::Interleaved),
                            distanceTable(SinusoidLayout::ColumnSlip)};
    const QColor colours[] = {grantedColour(theme), failedColour(theme)};
    const QStringList names{i18n("Right: count pairs"), i18n("Bug: count columns")};
    const QStringList code{"i = column // 2", "i = column"};
    const QStringList outcomes{i18n("sin and cos: one hand"), i18n("sin and cos drift apart")};
    Nodes cards;
    QList<Series> series;
    for (const int side : {0, 1}) {
        cards.push_back(columnOf({textOf(names[side], {wordSize::label, colours[side], true}),
                                  chipOf(code[side], {.colour = colours[side], .size = wordSize::label}),
                                  pathOfFirstPair(angularSpeed(side, smallWidth), colours[side]),
                                  textOf(outcomes[side], {wordSize::number, theme.muted})},
                                 {.gap = 10}));
        series << Series{.colour = colours[side], .width = 3.5};
        for (int t = 0; t + k < smallLength; ++t)
            series.last().points << QPointF(t, tables[side].values(t, t + k));
    }
    const auto byHeight = [](QPointF point) { return point.y(); };
    const QPointF lowest = std::ranges::min(series[1].points, {}, byHeight);
    const double steady = tables[0].values(0, k), last = smallLength - 1 - k;
    const double top = 1.25 * std::max(std::ranges::max(series[1].points, {}, byHeight).y(), steady);
    const Node chart = chartOf(
        {0, last, i18n("position")}, {0, top}, series, {{250, 220}, {460, 340}},
        [=, right = colours[0], wrong = colours[1]](Plane& plane) {
            plane.dot(lowest, wrong);
            plane.label(i18n("always %1", formatNumber(steady, 2)), {last / 2, steady},
                        {wordSize::label, right, true}, {0, 1});
            plane.label(formatNumber(lowest.y(), 2), lowest, {wordSize::label, wrong, true}, {1, -0.2});
        });
    page.show(columnOf({formulaOf(R"(ω = 1\,/\,10000^{2i/d})"),
                        rowOf({rowOf(cards, {.gap = 30, .wraps = false}),
                               titled(i18n("distance from $t$ to $t + %1$", k), chart)},
                              {.gap = 36, .align = Qt::AlignTop})},
                       {.gap = 14}));

    page.setNumbers(tables[1]);
    creditFormula(page);
    page.addFootnote(i18n("clocks: columns 0 and 1, at positions 0 to 19"));
    page.setCaption(
        i18n("With the column’s number for i, a cosine runs slower than its sine and the hand leaves its "
             "circle. Equal offsets no longer give equal distances: this one sinks to %1.",
             formatNumber(lowest.y(), 2)));
    page.setNotes(
        i18n("In the paper’s formula, columns 2i and 2i + 1 share the exponent 2i/d. Tutorial code often "
             "loops over the columns and uses the loop’s index for i. The heatmap still looks plausible "
             "and a model still trains, which is why the bug survives. The distances give it away."));
}

} // namespace attnlab::lessons::positions
