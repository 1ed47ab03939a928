// The whole table of sinusoids, and the distances between its rows.

#include "ui/figures/parts/chart.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

struct Wave {
    int pair = 0;
    bool sine = true;
    double speed = 0;
};

Wave waveAt(int column, int width, int base, SinusoidLayout layout) {
    const bool interleaved = layout == SinusoidLayout::Interleaved;
    const int pair = interleaved ? column / 2 : column % (width / 2);
    return {pair, interleaved ? column % 2 == 0 : column < width / 2, angularSpeed(pair, width, base)};
}

void drawWave(const Part& part, QRectF area, const Table& table, int column, const Wave& wave,
              const QColor& colour, bool last) {
    constexpr int samplesPerPosition = 6;
    Series curve{.colour = colour, .width = 2};
    Series dots{.colour = colour, .form = Series::Form::Points, .pointSize = table.rows() > 60 ? 4.0 : 6.0};
    for (int i = 0; i <= samplesPerPosition * (table.rows() - 1); ++i) {
        const double t = static_cast<double>(i) / samplesPerPosition;
        curve.points << QPointF(t, wave.sine ? std::sin(wave.speed * t) : std::cos(wave.speed * t));
    }
    for (int t = 0; t < table.rows(); ++t)
        dots.points << QPointF(t, table.values(t, column));
    const QRectF heading = takeTop(area, 26);
    const QRectF name = drawLabel(part.sub("name"), i18n("column %1", column), leftOf(heading, -30),
                                  {18, colour, true}, Qt::AlignLeft);
    drawFormula(part.sub("wave"),
                QString(R"(\text{%1}(ω_{%2} t))").arg(wave.sine ? "sin" : "cos").arg(wave.pair),
                rightOf(name, 16), {22, colour}, Qt::AlignLeft);
    drawLabel(part.sub("period"),
              i18n("period %1", formatNumber(2 * M_PI / wave.speed, wave.speed > 0.1 ? 1 : 0)),
              rightOf(heading, -16), {18, part.theme().muted}, Qt::AlignRight);
    drawChart(part, area, {0, table.rows() - 1.0, last ? i18n("position") : QString()},
              {-1, 1, {}, {-1, 0, 1}}, {curve, dots});
}

SinusoidLayout chooseLayout(Page& page, QPointF left) {
    const int chosen = page.index("layout", 2, 0);
    const QStringList names{i18n("interleaved"), i18n("sines first")};
    for (const int option : {0, 1}) {
        const QRectF chip(left + QPointF(138 * option, -17), QSizeF(130, 34));
        drawChip(page.part("layout", option), chip, names[option],
                 {option == chosen ? page.theme().weight : QColor(), 18});
        page.hotspots.push_back({.area = chip, .click = setControl("layout", option)});
    }
    return chosen == 0 ? SinusoidLayout::Interleaved : SinusoidLayout::SinesThenCosines;
}

Table distanceTable(SinusoidLayout layout) {
    return numbered(distances(sinusoidalPositions(smallLength, smallWidth, 10000, layout)));
}

void nameRows(Page& page, const QRectF& cells) {
    const TextStyle style{18, page.theme().muted};
    drawRotatedLabel(page.part("rows"), i18n("position"),
                     leftOf(cells, 48) + QPointF(0, textWidth(i18n("position"), style) / 2), -90, style);
}

} // namespace

void waves(Page& page) {
    const Theme& theme = page.theme();
    const int length = page.slider("length", i18n("Length"), 10, 100, smallLength);
    const int width = 16 << page.choice("width", "d", {"16", "32", "64", "128"}, 2);
    const int base = qRound(std::pow(10, 2 + page.choice("base", i18n("Base"), {"100", "1000", "10000"}, 2)));
    const QRectF cells(104, 140, 580, 416);
    const SinusoidLayout layout = chooseLayout(page, {cells.left(), 98});
    const Table table = numbered(sinusoidalPositions(length, width, base, layout));
    const CellGrid grid =
        drawNumberedCells(page.part("table"), cells, table, ColourScale::signedUpTo(1), width / 8);
    nameRows(page, cells);
    drawLabel(page.part("columns"), i18n("column"), bottomOf(cells, 44), {18, theme.muted});
    const auto columnAt = [&](int column) { return grid.cell(0, column) | grid.cell(length - 1, column); };
    for (int column = 0; column < width; ++column)
        page.hotspots.push_back({.area = columnAt(column),
                                 .tip = i18n("column %1", column),
                                 .click = setControl("column", column)});

    const int slowSine = layout == SinusoidLayout::Interleaved ? width / 2 : width / 4;
    const int shown[] = {0, page.index("column", width, 3 * slowSine / 8 / 2 * 2), slowSine};
    const QColor colours[] = {theme.query, theme.weight, theme.key};
    const QList<QRectF> charts = splitRows({770, 82, 470, 530}, {1, 1, 1.17}, 8);
    for (const int i : {0, 1, 2}) {
        const QRectF column = columnAt(shown[i]).adjusted(0, -3, 0, 3);
        const double lane = cells.top() - 20 + 6 * i;
        const double heading = charts[i].top() + 13;
        const double side = 744 - 14 * i;
        drawBox(page.part("frame", i), column, {.stroke = colours[i], .width = 3}, 3);
        drawArrow(page.part("link", i),
                  {topOf(column), {column.center().x(), lane}, {side, lane}, {side, heading}, {790, heading}},
                  {.stroke = colours[i]});
        drawWave(page.part("wave", i), charts[i], table, shown[i], waveAt(shown[i], width, base, layout),
                 colours[i], i == 2);
    }

    page.setNumbers(table);
    page.setLegend(ColourScale::signedUpTo(1));
    creditFormula(page, width, base);
    page.setCaption(
        i18n("A row is one position’s vector; a column, read downwards, is a wave. The fastest repeats every "
             "6.3 positions and the slowest every %1. Click a column to see its wave.",
             qRound(2 * M_PI / angularSpeed(width / 2 - 1, width, base))));
    page.setNotes(i18n("This is the picture in most tutorials: the clocks of the last step, written down for "
                       "one position after another. The slow columns look constant because a sentence is far "
                       "shorter than their period. A smaller base speeds them up. Some code puts all the "
                       "sines first and all the cosines after them. That only reorders the columns, and "
                       "changes no distance, but a model must be run with the layout it was trained with."));
}

void distanceMatrix(Page& page) {
    const Theme& theme = page.theme();
    const int k = chooseOffset(page);
    const int t = std::min(choosePosition(page), smallLength - 1 - k);
    const Table table = distanceTable(SinusoidLayout::Interleaved);
    const ColourScale scale{.high = table.values.maxCoeff()};
    const QRectF cells(104, 92, 464, 464);
    const CellGrid grid = drawNumberedCells(page.part("distances"), cells, table, scale);
    nameRows(page, cells);
    drawLabel(page.part("columns"), i18n("position"), bottomOf(cells, 44), {18, theme.muted});
    const QPointF pinned = grid.cell(t, t + k).center();
    drawLine(page.part("diagonal"),
             {grid.cell(0, k).center(), grid.cell(smallLength - 1 - k, smallLength - 1).center()},
             {.stroke = theme.query, .width = 2.5});
    drawCircle(page.part("pair"), pinned, 9, {theme.query, theme.background, 2.5});
    const auto drag = [grid](Scene& scene, QPointF, QPointF to) {
        const Cell cell = grid.pinAt(to).cell;
        scene.controls["position"] = std::min(cell.row, cell.column);
        scene.controls["offset"] = std::abs(cell.row - cell.column);
    };
    page.hotspots.push_back({.area = cells, .tip = i18n("Drag to choose two positions"), .drag = drag});

    Series curve{.colour = theme.weight, .form = Series::Form::LineAndPoints, .width = 2, .pointSize = 6};
    for (int offset = 0; offset < smallLength; ++offset)
        curve.points << QPointF(offset, table.values(0, offset));
    const ChartLayout chart =
        drawChart(page.part("by offset"), {640, 170, 600, 442}, {0, smallLength - 1, i18n("offset k")},
                  {0, 4, i18n("distance")}, {curve});
    const QPointF point = chart.map(curve.points[k]);
    drawLine(page.part("drop"), {point, chart.map({double(k), 0})},
             {.stroke = theme.query, .width = 2, .dashed = true});
    drawCircle(page.part("point"), point, 9, {theme.query, theme.background, 2.5});
    const QString distance = formatNumber(table.values(t, t + k), 3);
    drawFormula(page.part("formula"),
                QString(R"(‖\text{PE}(%1) - \text{PE}(%2)‖ = \q{%3})").arg(t).arg(t + k).arg(distance),
                {960, 118}, {36});

    page.setNumbers(table);
    page.setLegend(scale);
    creditFormula(page);
    page.setCaption(i18n("Every diagonal has one colour: any two positions %1 apart are at distance %2. "
                         "Farther is only roughly farther, though: offset 3 gives %3, but offset 6 gives %4.",
                         k, distance, formatNumber(table.values(0, 3), 3),
                         formatNumber(table.values(0, 6), 3)));
    page.setNotes(
        i18n("Each cell is the distance between the vectors of two positions. Cells with the same offset lie "
             "on one diagonal, and each diagonal is constant, so one curve sums up the whole matrix. The "
             "curve wobbles because the fastest clock comes round again about every six positions. With a "
             "larger d there are more clocks, and the wobble evens out."));
}

void slip(Page& page) {
    const Theme& theme = page.theme();
    const int k = page.slider("slipOffset", i18n("Offset"), 1, 15, 1);
    const Table tables[] = {distanceTable(SinusoidLayout::Interleaved),
                            distanceTable(SinusoidLayout::ColumnSlip)};
    const ColourScale scale{.high = std::max(tables[0].values.maxCoeff(), tables[1].values.maxCoeff())};
    const QColor colours[] = {theme.key, theme.positive};
    const QStringList names{i18n("Right: i counts pairs"), i18n("The slip: i is the column")};
    const QStringList speeds{R"(ω = 1\,/\,10000^{\k{2⌊c/2⌋}/d})", R"(ω = 1\,/\,10000^{\pos{2c}/d})"};
    QList<Series> series;
    for (const int side : {0, 1}) {
        const QRectF cells(74 + 390 * side, 200, 350, 350);
        drawLabel(page.part("heading", side), names[side], topOf(cells, 92),
                  {textSize::token, colours[side], true});
        drawFormula(page.part("speed", side), speeds[side], topOf(cells, 40), {30});
        const CellGrid grid =
            drawNumberedCells(page.part(side == 0 ? "distances" : "slipped"), cells, tables[side], scale);
        drawLine(page.part("diagonal", side),
                 {grid.cell(0, k).center(), grid.cell(smallLength - 1 - k, smallLength - 1).center()},
                 {.stroke = colours[side], .width = 2.5, .dashed = true});
        drawLabel(page.part("columns", side), i18n("position"), bottomOf(cells, 44), {18, theme.muted});
        series << Series{.colour = colours[side], .width = 3};
        for (int t = 0; t + k < smallLength; ++t)
            series.last().points << QPointF(t, tables[side].values(t, t + k));
    }
    const Eigen::VectorXf slipped = tables[1].values.diagonal(k);
    const double top = 1.15 * std::max(slipped.maxCoeff(), tables[0].values(0, k));
    drawLabel(page.part("heading", 2), i18n("Along the dashed diagonal"), {1070, 108},
              {textSize::token, {}, true});
    drawFormula(page.part("formula"), QString(R"(‖\text{PE}(t) - \text{PE}(t + %1)‖)").arg(k), {1070, 160},
                {30});
    drawChart(page.part("along"), {860, 190, 380, 416}, {0, smallLength - 1.0 - k, i18n("position")},
              {0, top}, series);

    page.setNumbers(tables[1]);
    page.setLegend(scale);
    creditFormula(page);
    page.setCaption(
        i18n("Done right, positions %1 apart are always at distance %2. With the column number c in the "
             "exponent, that distance wanders between %3 and %4, and the diagonals break up.",
             k, formatNumber(tables[0].values(0, k), 3), formatNumber(slipped.minCoeff(), 3),
             formatNumber(slipped.maxCoeff(), 3)));
    page.setNotes(i18n(
        "In the paper’s formula, columns 2i and 2i + 1 share the exponent 2i/d. Tutorial code often loops "
        "over the columns and uses the loop’s index for i. Then each cosine runs slower than its sine, the "
        "two are no longer one hand of one clock, and the proof fails. The heatmap still looks plausible and "
        "a model still trains, which is why the slip survives. The distance matrix gives it away."));
}

} // namespace attnlab::lessons::positions
