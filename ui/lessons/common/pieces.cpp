#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons {

void drawExcerpt(const Part& part, const CellGrid& grid, const Table& table, const QColor& frame,
                 const ColourScale& scale) {
    drawBox(part.sub("frame"), grown(grid.area, 2), {.stroke = frame, .width = 2}, 5);
    drawCells(part, grid.area, table, grid.rows, grid.columns, {.scale = scale, .numbers = false});
}

CellGrid drawMatrix(const Part& part, const QRectF& rect, const Table& table, const QColor& frame,
                    const CellStyle& style) {
    const CellGrid grid{rect, {0, table.rows()}, {0, table.columns()}};
    drawBox(part.sub("frame"), grown(rect, 2), {.stroke = frame, .width = 2}, 5);
    drawCells(part, rect, table, grid.rows, grid.columns, style);
    return grid;
}

void drawRowNames(const Part& part, const CellGrid& grid, const QStringList& names, const QColor& colour,
                  double room) {
    const double pitch = grid.area.height() / grid.rows.count;
    const int size = std::clamp(static_cast<int>(pitch * 0.62), textSize::smallest, textSize::token);
    for (const int row : grid.rows.indices())
        drawLabel(part.sub("row", row), names[row], leftOf(grid.cell(row, grid.columns.first), 12),
                  fitted({names[row]}, {size, colour}, room), Qt::AlignRight, room);
}

void drawColumnNames(const Part& part, const CellGrid& grid, const QStringList& names, const QColor& colour) {
    const double room = grid.area.width() / grid.columns.count - 3;
    const TextStyle style = fitted(names, {textSize::token, colour}, room - 3);
    for (const int column : grid.columns.indices())
        drawLabel(part.sub("column", column), names[column], topOf(grid.cell(grid.rows.first, column), 21),
                  style, Qt::AlignHCenter, room);
}

void drawNameAndShape(const Part& part, const QString& tex, const Matrix& matrix, QPointF at) {
    const TextStyle style{textSize::smallest, part.theme().muted};
    const QString shape = formatShape(matrix);
    const QRectF name =
        drawFormula(part.sub("name"), tex, at - QPointF(textWidth(shape, style) / 2 + 5, 0), {26});
    drawLabel(part.sub("shape"), shape, {name.right() + 10, at.y() + 1}, style, Qt::AlignLeft);
}

void drawRing(const Part& part, const QRectF& rect, const QColor& colour, bool dashed) {
    drawBox(part, rect, {.stroke = colour, .width = 3, .dashed = dashed}, 5);
}

void drawUnknown(const Part& part, const QRectF& rect, const QColor& colour) {
    drawBox(part, rect, {.stroke = colour, .width = 2, .dashed = true});
    const int size = std::clamp(static_cast<int>(rect.height() * 0.55), textSize::smallest, 56);
    drawLabel(part, "?", rect.center(), {size, colour, true});
}

void drawFunnel(const Part& part, const QLineF& from, const QLineF& to, const QColor& fill) {
    const Qt::Orientation direction =
        std::abs(from.dy()) < std::abs(from.dx()) ? Qt::Vertical : Qt::Horizontal;
    QPainterPath band = curveBetween(from.p1(), to.p1(), direction);
    band.connectPath(curveBetween(to.p2(), from.p2(), direction));
    band.closeSubpath();
    part.add(PathMark{band, {.fill = fill}});
}

void drawPlus(const Part& part, QPointF centre, double radius) {
    const Theme& theme = part.theme();
    drawCircle(part, centre, radius, {theme.background, theme.text, 2});
    for (const QPointF arm : {QPointF(0.55 * radius, 0), QPointF(0, 0.55 * radius)})
        drawLine(part, {centre - arm, centre + arm}, {.stroke = theme.text, .width = 2});
}

void drawWeightBar(const Part& part, QPointF foot, QSizeF full, double weight, const QColor& colour) {
    const double height = std::max(1.5, full.height() * weight);
    const QRectF bar(foot.x() - full.width() / 2, foot.y() - height, full.width(), height);
    drawBox(part, bar, {.fill = colour}, 3);
    drawLabel(part.sub("number"), formatNumber(weight, 2), topOf(bar, 12),
              {full.width() < 56 ? textSize::smallest : textSize::label, part.theme().text});
}

void drawChangePanel(const Part& part, const QRectF& rect, const Trace& original, const Trace& changed) {
    drawPanel(part, rect);
    const double height = rect.height() < 136 ? 60 : rect.height() - 16;
    drawOutputChange(part, rectAround(rect.center(), rect.width() - 36, height), original, changed);
}

QString scoreFormula(const Trace& trace, Head head) {
    QString tex = R"(\q{Q}\k{K^T})";
    if (trace.scale(head.kind) != 1)
        tex += QString(R"(/\sqrt{%1})").arg(trace.row(siteOf(head, Stage::Query), 0).size());
    return trace.has(siteOf(head, Stage::PositionBias)) ? tex + "+ B_{j−i}" : tex;
}

void noteStrips(Page& page, int shown, Eigen::Index width, const OtherStrips& others) {
    page.addFootnote(others.name.isEmpty() ? i18n("strips: first %1 of %2 numbers", shown, width)
                                           : i18n("strips: first %1 of %2 numbers (of %4 for %3)", shown,
                                                  width, others.name, others.width));
}

void noteTokensShown(Page& page, int shown, int total) {
    if (shown < total)
        page.addFootnote(i18n("%1 of %2 tokens shown", shown, total));
}

} // namespace attnlab::lessons
