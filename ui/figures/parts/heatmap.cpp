#include "ui/figures/parts/heatmap.h"

#include "ui/figures/labels.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

/// Under narrower cells, the colour bar takes the place of the mark for hidden rows.
constexpr double narrowestMarked = 130;

/// A lone letter or mark, or a short Chinese word, reads best upright however its neighbours are turned.
bool staysUpright(const QString& label, int size, double pitch) {
    const bool chinese =
        std::ranges::all_of(label, [](QChar unit) { return unit.script() == QChar::Script_Han; });
    return (chinese || (label.size() == 1 && !label[0].isDigit())) && textWidth(label, {size}) <= pitch;
}

/// Thinned labels are chosen so that the pinned one is among them.
int firstLabelled(Span span, int step, int pinned) {
    return span.first + (span.contains(pinned) ? (pinned - span.first) % step : 0);
}

void drawRowLabels(const Part& part, const HeatmapLayout& layout, const Table& table, TextStyle style,
                   int bold) {
    const int step = labelStep(layout.cells.height() / layout.rows.count);
    const QStringList labels = shortened(table.rowLabels, style, layout.rowLabelRoom);
    for (int row = firstLabelled(layout.rows, step, bold); row < layout.rows.end(); row += step) {
        style.bold = row == bold && textWidth(labels[row], {style.size, {}, true}) <= layout.rowLabelRoom;
        drawLabel(part.sub("row", row), labels[row], leftOf(layout.row(row), labelGap), style,
                  Qt::AlignRight);
    }
}

/// Above and under the row labels, where rows are out of view.
void markHiddenRows(const Part& part, const HeatmapLayout& layout, const Table& table) {
    const TextStyle style{textSize::smallest, part.theme().muted};
    const double x = layout.cells.left() - labelGap - 4;
    constexpr double beyond = 12;
    if (layout.rows.first > 0 && layout.bounds.top() < layout.cells.top())
        drawLabel(part.sub("rows above"), "⋯", {x, layout.cells.top() - beyond}, style, Qt::AlignRight);
    if (layout.rows.end() < table.rows())
        drawLabel(part.sub("rows below"), "⋯", {x, layout.cells.bottom() + beyond}, style, Qt::AlignRight);
}

void drawColumnLabels(const Part& part, const HeatmapLayout& layout, const Table& table, TextStyle style,
                      int bold) {
    const double pitch = layout.cells.width() / layout.columns.count;
    const int step = labelStep(pitch);
    const QStringList labels = shortened(
        table.columnLabels, style, layout.columnLabelAngle == 0 ? pitch * step : layout.columnLabelRoom);
    for (int column = firstLabelled(layout.columns, step, bold); column < layout.columns.end();
         column += step) {
        const QString& label = labels[column];
        const QPointF foot = topOf(layout.column(column), labelGap - 2);
        const Part keyed = part.sub("column", column);
        const bool upright = layout.columnLabelAngle == 0 || (layout.columnLabelAngle == -90 &&
                                                              staysUpright(label, style.size, pitch * step));
        const double room = upright ? pitch * step : layout.columnLabelRoom;
        style.bold = column == bold && textWidth(label, {style.size, {}, true}) <= room;
        if (upright)
            drawLabel(keyed, label, foot - QPointF(0, 0.6 * style.size), style, Qt::AlignHCenter, room);
        else
            drawRotatedLabel(keyed, label, foot - QPointF(0, layout.columnLabelAngle == -90 ? 0 : 5),
                             layout.columnLabelAngle, style);
    }
}

void drawFooter(const Part& part, const HeatmapLayout& layout, const Table& table,
                const HeatmapOptions& options, const ColourScale& scale) {
    QPointF line = bottomOf(layout.cells, 4 + footerLine / 2);
    if (options.colourBar) {
        const double width = std::clamp(layout.cells.width() - 130, 36.0, 170.0);
        drawColourBar(part.sub("bar"), rectAround(line, width, 9), scale);
        line.ry() += footerLine;
    }
    const TextStyle style{textSize::smallest, part.theme().muted};
    const auto note = [&](const QString& name, const QString& text) {
        // Centred under the cells, but moved left under the row labels if it is wider than they are.
        const double half = std::min(textWidth(text, style), layout.bounds.width()) / 2;
        const double x =
            std::max(layout.bounds.left() + half, std::min(line.x(), layout.bounds.right() - half));
        drawLabel(part.sub(name), text, {x, line.y()}, style);
        line.ry() += footerLine - 4;
    };
    if (!options.axes.isEmpty())
        note("axes", options.axes);
    if (isPartial(layout, table))
        note("window",
             i18n("%1 × %2 of %3 shown", layout.rows.count, layout.columns.count, formatShape(table.values)));
}

} // namespace

QString queryKeyAxes() {
    return i18n("rows: queries · columns: keys");
}

void drawHeatmap(const Part& part, const HeatmapLayout& layout, const Table& table,
                 const HeatmapOptions& options) {
    if (table.values.size() == 0)
        return;
    const Theme& theme = part.theme();
    const ColourScale scale = options.scale ? *options.scale : scaleFor(table);
    const bool attention = table.origin && isQueryByKey(table.origin->site.stage);
    const QPoint pinned =
        (table.origin ? table.origin->find(part.figure().pin) : std::nullopt).value_or(QPoint(-1, -1));
    const auto colour = [&](const QColor& chosen, const QColor& role) {
        return chosen.isValid() ? chosen : attention ? role : theme.text;
    };

    QRectF labelled(layout.bounds.topLeft(), layout.cells.bottomRight());
    if (!options.rowLabels)
        labelled.setLeft(layout.cells.left());
    HeatmapLayout filled = layout;
    if (options.shownRows >= 0 && options.shownRows < layout.rows.end()) {
        filled.rows.count = std::max(0, options.shownRows - layout.rows.first);
        filled.cells.setBottom(layout.row(filled.rows.end()).top());
        drawBox(part.sub("blank"), grown({filled.cells.bottomLeft(), layout.cells.bottomRight()}, -2),
                {.stroke = theme.rule, .dashed = true}, 4);
    }
    drawCells(part, filled.cells, table, filled.rows, filled.columns,
              {scale, options.numbers, options.decimals, true, options.pooled}, labelled);
    if (options.rowLabels && !table.rowLabels.isEmpty() && filled.rows.count > 0)
        drawRowLabels(part, filled, table, {layout.rowLabelSize, colour(options.rowColour, theme.query)},
                      pinned.y());
    if (options.rowLabels && !table.rowLabels.isEmpty() && layout.cells.width() > narrowestMarked)
        markHiddenRows(part, layout, table);
    if (options.columnLabels && !table.columnLabels.isEmpty())
        drawColumnLabels(part, layout, table,
                         {layout.columnLabelSize, colour(options.columnColour, theme.key)}, pinned.x());
    drawFooter(part, layout, table, options, scale);
}

HeatmapLayout drawHeatmap(const Part& part, const QRectF& area, const Table& table,
                          const HeatmapOptions& options) {
    const HeatmapLayout layout = layOutHeatmap(area, table, options);
    drawHeatmap(part, layout, table, options);
    return layout;
}

void drawOverview(const Part& part, const QRectF& rect, const Table& table, const HeatmapLayout& layout) {
    const CellGrid whole{
        rect, {0, table.rows()}, {0, table.columns()}, table.origin.value_or(Origin{}), rect};
    drawThumbnail(part, rect, table, scaleFor(table));
    drawBox(part,
            whole.cell(layout.rows.first, layout.columns.first) |
                whole.cell(layout.rows.last(), layout.columns.last()),
            {.stroke = part.theme().text}, 2);
    if (!table.origin)
        return;
    part.figure().grids.push_back(whole);
    if (!table.origin->workedOut.isEmpty())
        part.figure().grids.back().numbers = std::make_shared<const Table>(table);
}

} // namespace attnlab
