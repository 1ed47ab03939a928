// The sinusoids as clocks, and what follows from turning them.

#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

constexpr double clockRow = 312;
constexpr double rulerRow = 574;

Clock clockOf(int pair) {
    return {{115 + 150.0 * pair, clockRow}, 66};
}

void drawSpeed(Page& page, int pair) {
    const QString speed = QString::number(angularSpeed(pair, smallWidth), 'g', 2);
    drawFormula(page.part("speed", pair), QString("ω_{%1} = %2").arg(pair).arg(speed),
                {clockOf(pair).centre.x(), 218}, {22});
}

double distanceBetween(int first, int second) {
    const PreciseMatrix table = sinusoidalPositions(std::max(first, second) + 1, smallWidth);
    return (table.row(first) - table.row(second)).norm();
}

} // namespace

void clocks(Page& page) {
    const Theme& theme = page.theme();
    const int t = choosePosition(page);
    const Table table = numbered(sinusoidalPositions(smallLength, smallWidth));
    drawFormula(
        page.part("formula"),
        R"(\text{PE}(\w{t}, 2i) = \k{\text{sin}}(ω_i \w{t}) \quad\; \text{PE}(\w{t}, 2i + 1) = \v{\text{cos}}(ω_i \w{t}) \quad\; ω_i = 1\,/\,10000^{2i/d})",
        {640, 130}, {34});
    for (int pair = 0; pair < smallPairs; ++pair) {
        const Clock clock = clockOf(pair);
        const Part part = page.part("clock", pair);
        const double angle = angularSpeed(pair, smallWidth) * t;
        const QPointF tip = clock.tip(angle);
        const QPointF corner(clock.centre.x(), tip.y());
        drawSpeed(page, pair);
        clock.drawFace(part);
        clock.drawWedge(part, 0, angle, theme.weight);
        drawLine(part.sub("cos"), {clock.centre, corner}, {.stroke = theme.value, .width = 4});
        drawLine(part.sub("sin"), {corner, tip}, {.stroke = theme.key, .width = 4});
        clock.drawHand(part.sub("hand"), angle, theme.weight);

        const QRectF cells = rectAround({clock.centre.x(), 462}, 144, 54);
        drawCells(page.part("pair", pair), cells, table, {t, 1}, {2 * pair, 2},
                  {ColourScale::signedUpTo(1), true, 2});
        for (const int side : {0, 1}) {
            const double x = cells.center().x() + (side == 0 ? -36 : 36);
            const QColor colour = side == 0 ? theme.key : theme.value;
            drawCurvedArrow(part.sub("down", side), {(x + clock.centre.x()) / 2, clockRow + 70},
                            {x, cells.top() - 3}, {.stroke = colour});
            drawLabel(part.sub("name", side), side == 0 ? "sin" : "cos", {x, cells.bottom() + 16},
                      {18, colour});
        }
    }
    const Slots ruler = drawRuler(page, rulerRow);
    drawRulerMark(page.part("mark"), ruler, rulerRow, t, theme.weight);
    drawFormula(page.part("t"), QString("t = %1").arg(t), {ruler.centre(t), rulerRow - 28},
                {26, theme.weight});

    page.setNumbers({table.values.row(t), {asText(t)}, table.columnLabels});
    page.setLegend(ColourScale::signedUpTo(1));
    creditFormula(page);
    const auto degrees = [t](int pair) {
        return formatNumber(qRadiansToDegrees(angularSpeed(pair, smallWidth) * t), 1);
    };
    page.setCaption(i18n("At position %1 the fastest hand has turned %2° and the slowest %3°. The sine and "
                         "cosine of each hand, side by side, are the position’s vector. Drag the position.",
                         t, degrees(0), degrees(smallPairs - 1)));
    page.setNotes(i18n(
        "Think of the second, minute and hour hands of a watch. The fast hand tells neighbours apart but "
        "soon repeats itself; the slow hands say which lap it is on. Together they name each position, and "
        "no value ever leaves the range from −1 to 1. Note that i counts pairs, not columns: a sine and its "
        "cosine share one speed, because they are the two coordinates of one hand."));
}

void proof(Page& page) {
    const Theme& theme = page.theme();
    const int k = chooseOffset(page);
    const int t = std::min(choosePosition(page), smallLength - 1 - k);
    drawFormula(
        page.part("identity"),
        R"(\w{\text{sin}\,ωt}\;\q{\text{sin}\,ω(t + k)} + \w{\text{cos}\,ωt}\;\q{\text{cos}\,ω(t + k)} = \text{cos}\,ωk)",
        {640, 104}, {28});
    drawFormula(page.part("formula"), R"(\w{\text{PE}(t)} · \q{\text{PE}(t + k)} = \sum_i \text{cos}(ω_i k))",
                {640, 158}, {34});
    double sum = 0;
    for (int pair = 0; pair < smallPairs; ++pair) {
        const Clock clock = clockOf(pair);
        const double angle = angularSpeed(pair, smallWidth) * k;
        drawSpeed(page, pair);
        clock.drawShift(page.part("clock", pair), pair, t, k);
        drawFormula(
            page.part("angle", pair),
            QString(R"(\text{cos}\,%1°)").arg(formatNumber(qRadiansToDegrees(angle), angle < 0.1 ? 1 : 0)),
            {clock.centre.x(), 406}, {24, theme.muted});
        drawLabel(page.part("term", pair), formatNumber(std::cos(angle), 3), {clock.centre.x(), 446}, {24});
        if (pair > 0)
            drawFormula(page.part("plus", pair), "+", {clock.centre.x() - 75, 446}, {26, theme.muted});
        sum += std::cos(angle);
    }
    drawBracket(page.part("total"), {1226, 476}, {54, 476}, 8);
    drawLabel(page.part("total"), "= " + formatNumber(sum, 3), {640, 502}, {28, {}, true});
    const Slots ruler = drawRuler(page, rulerRow);
    drawBox(page.part("span"), {ruler.centre(t), rulerRow - 6, k * ruler.pitch, 12},
            {.fill = withAlpha(theme.weight, 0.25)}, 0);
    drawRulerMark(page.part("mark"), ruler, rulerRow, t, theme.weight);
    drawRulerMark(page.part("later"), ruler, rulerRow, t + k, theme.query);
    drawFormula(page.part("t"), QString("k = %1").arg(k),
                {ruler.centre(t) + k * ruler.pitch / 2, rulerRow - 28}, {26});

    const PreciseMatrix table = sinusoidalPositions(smallLength, smallWidth);
    creditFormula(page);
    page.setCaption(
        i18n("Slide the pair: both hands move, but the angle between them stays. So the dot product of "
             "positions %1 and %2 is %3, and it is that for any two positions %4 apart.",
             t, t + k, formatNumber(table.row(t).dot(table.row(t + k)), 3), k));
    page.setNotes(
        i18n("Each hand is a unit vector, and the dot product of two unit vectors is the cosine of the angle "
             "between them. That angle is ωk, with no t in it. Adding over the pairs gives the whole dot "
             "product. Every position vector has the squared length d/2, so the squared distance is d minus "
             "twice the dot product, and it too depends on k alone. A shift is a rotation, which is a linear "
             "map: something an attention head can learn."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const int starts[] = {1, 41};
    const bool revealed =
        page.ask(i18n("Each position is a vector of %1 numbers. Which two are closer together: the early "
                      "neighbours, or the late ones?",
                      smallWidth),
                 i18n("They are equally close: %1 and %2. One step turns each clock by the same angle, "
                      "wherever its hand happens to be.",
                      formatNumber(distanceBetween(1, 2), 4), formatNumber(distanceBetween(41, 42), 4)));
    const Table table = numbered(sinusoidalPositions(smallLength, smallWidth));
    const Slots ruler = drawRuler(page, rulerRow, false);
    const QList<QRectF> panels = splitColumns({40, 84, 1200, 420}, {1, 1}, 70);
    for (const int side : {0, 1}) {
        const int t = starts[side];
        const Part part = page.part("neighbours", side);
        const QRectF& panel = panels[side];
        drawRibbon(part, bottomOf(panel), {ruler.centre(t) + ruler.pitch / 2, rulerRow - 12}, 10, theme.rule);
        drawPanel(part, panel);
        for (const int later : {0, 1}) {
            const QColor colour = later == 0 ? theme.weight : theme.query;
            const QRectF strip(panel.left() + 120, panel.top() + 28 + 66 * later, panel.width() - 148, 50);
            drawFormula(part.sub("name", later), QString(R"(\text{PE}(%1))").arg(t + later),
                        leftOf(strip, 14), {28, colour}, Qt::AlignRight);
            drawStrip(part.sub("row", later), strip, table, t + later,
                      {colour, ColourScale::signedUpTo(1), 0});
            drawRulerMark(part.sub("mark", later), ruler, rulerRow, t + later, colour);
        }
        for (int pair = 0; pair < 4; ++pair) {
            const Clock clock{{panel.center().x() + (pair - 1.5) * 132, panel.top() + 244}, 56};
            if (revealed)
                clock.drawShift(part.sub("clock", pair), pair, t, 1);
            else
                clock.drawFace(part.sub("clock", pair));
        }
        drawLabel(part.sub("distance"),
                  i18n("distance %1", revealed ? formatNumber(distanceBetween(t, t + 1), 4) : "?"),
                  bottomOf(panel, -56), {34, theme.weight, true});
    }
    drawFormula(page.part("verdict"), revealed ? "=" : "?", {640, 448}, {52, theme.weight});
    page.setLegend(ColourScale::signedUpTo(1));
    creditFormula(page);
    page.addFootnote(i18n("clocks: first %1 of %2", 4, smallPairs));
    page.setNotes(
        i18n("The two pairs of vectors look nothing alike, which tempts people to guess that the distances "
             "differ too. But distance depends only on the angles between the hands, and those depend only "
             "on the offset. This is just what spreading positions over 0 to 1 could not give us."));
}

} // namespace attnlab::lessons::positions
