#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {

Table numbered(const PreciseMatrix& values) {
    Table table{values.cast<float>()};
    for (int row = 0; row < table.rows(); ++row)
        table.rowLabels << asText(row);
    for (int column = 0; column < table.columns(); ++column)
        table.columnLabels << asText(column);
    return table;
}

void creditFormula(Page& page, int width, int base) {
    page.addFootnote(i18n("Computed from the formula, nothing learned: d = %1, base %2", width, base));
}

int choosePosition(Page& page, int last) {
    return page.slider("position", i18n("Position"), 0, last, 23);
}

int chooseOffset(Page& page) {
    return page.slider("offset", i18n("Offset"), 1, 15, 3);
}

std::string chooseSentence(Page& page, const char* chinese, const char* english, bool preferOwn) {
    if (page.choice("sentence.own", i18n("Show"), {i18n("The example"), i18n("Your sentence")},
                    preferOwn ? 1 : 0) == 1)
        return page.scene().text.toStdString();
    return page.scene().pair == "zh-en" ? chinese : english;
}

QPointF Clock::tip(double angle, double share) const {
    return centre + share * radius * QPointF(std::sin(angle), -std::cos(angle));
}

void Clock::drawFace(const Part& part) const {
    const Theme& theme = part.theme();
    drawCircle(part.sub("face"), centre, radius, {theme.panel, mix(theme.rule, theme.muted, 0.4)});
    for (int hour = 0; hour < 12; ++hour)
        drawLine(part.sub("face"), {tip(hour * M_PI / 6, hour % 3 == 0 ? 0.86 : 0.93), tip(hour * M_PI / 6)},
                 {.stroke = mix(theme.rule, theme.muted, 0.4), .width = 1.2});
}

void Clock::drawHand(const Part& part, double angle, const QColor& colour) const {
    drawLine(part, {centre, tip(angle)}, {.stroke = colour, .width = 3});
    drawCircle(part, tip(angle), 5, {.fill = colour});
    drawCircle(part, centre, 3.5, {.fill = colour});
}

void Clock::drawWedge(const Part& part, double from, double sweep, const QColor& colour) const {
    QPainterPath wedge(centre);
    wedge.arcTo(rectAround(centre, 2 * radius, 2 * radius), 90 - qRadiansToDegrees(from),
                -qRadiansToDegrees(std::fmod(sweep, 2 * M_PI)));
    wedge.closeSubpath();
    part.sub("wedge").add(PathMark{wedge, {.fill = withAlpha(colour, 0.18)}});
}

void Clock::drawShift(const Part& part, int pair, int position, int offset) const {
    const double speed = angularSpeed(pair, smallWidth);
    drawFace(part);
    drawWedge(part, speed * position, speed * offset, part.theme().weight);
    drawHand(part.sub("later"), speed * (position + offset), part.theme().query);
    drawHand(part.sub("hand"), speed * position, part.theme().weight);
}

Slots drawRuler(Page& page, double y, bool draggable) {
    const Slots ruler = Slots::fit(50, 1230, smallLength, 1, 100);
    const Part part = page.part("ruler");
    drawLine(part, {{ruler.centre(0), y}, {ruler.centre(smallLength - 1), y}});
    for (const int t : ruler.indices()) {
        drawLine(part, {{ruler.centre(t), y}, {ruler.centre(t), y + (t % 5 == 0 ? 12 : 6)}}, {.width = 1.2});
        if (t % 5 == 0)
            drawLabel(part, asText(t), {ruler.centre(t), y + 27}, {textSize::smallest, page.theme().muted});
    }
    const auto drag = [ruler](Scene& scene, QPointF, QPointF to) {
        scene.controls["position"] =
            std::clamp(qFloor((to.x() - ruler.start) / ruler.pitch), 0, ruler.total - 1);
    };
    if (draggable)
        part.add(Hotspot{.area = QRectF(ruler.start, y - 24, ruler.end() - ruler.start, 60),
                         .tip = i18n("Drag to change the position"),
                         .drag = drag});
    return ruler;
}

void drawRulerMark(const Part& part, const Slots& ruler, double y, int position, const QColor& colour) {
    drawCircle(part, {ruler.centre(position), y}, 10, {colour, part.theme().background, 2});
}

CellGrid drawNumberedCells(const Part& part, const QRectF& rect, const Table& table, const ColourScale& scale,
                           int columnStep) {
    const CellGrid grid{rect, {0, table.rows()}, {0, table.columns()}};
    const TextStyle style{textSize::smallest, part.theme().muted};
    drawCells(part, rect, table, grid.rows, grid.columns, {.scale = scale, .numbers = false, .gaps = false});
    for (int row = 0; row<table.rows(); row += table.rows()> 20 ? 10 : 2)
        drawLabel(part.sub("row", row), asText(row), leftOf(grid.cell(row, 0), 8), style, Qt::AlignRight);
    for (int column = 0; column < table.columns(); column += columnStep)
        drawLabel(part.sub("column", column), asText(column),
                  bottomOf(grid.cell(table.rows() - 1, column), 17), style);
    return grid;
}

void drawOperator(const Part& part, QPointF centre, const QString& tex, const QColor& colour) {
    drawCircle(part, centre, 17, {part.theme().background, colour, 2});
    drawFormula(part, tex, centre, {26, colour});
}

} // namespace attnlab::lessons::positions
