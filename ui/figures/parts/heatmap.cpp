#include "ui/figures/parts/heatmap.h"

#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/scene/i18n.h"

#include <QtMath>

namespace attnlab {
namespace {

constexpr double smallestLabelledCell = 19;
constexpr double labelGap = 8;
constexpr double footerLine = 26;
constexpr double longestLabel = 120;

/// One character, or a number of a few digits, reads best upright however its neighbours are turned.
bool staysUpright(const QString& label, int size, double pitch) {
    return label.size() <= 2 && textWidth(label, {size}) <= pitch;
}

int labelSizeFor(double pitch) {
    return std::clamp(static_cast<int>(pitch * 0.62), textSize::smallest, textSize::token);
}

int labelStep(double pitch) {
    return static_cast<int>(std::ceil((smallestLabelledCell - 1.5) / pitch));
}

/// Thinned labels are chosen so that the pinned one is among them.
int firstLabelled(Span span, int step, int pinned) {
    return span.first + (span.contains(pinned) ? (pinned - span.first) % step : 0);
}

QStringList labelsIn(const QStringList& labels, Span span) {
    return labels.mid(span.first, span.count);
}

/// Chooses the cells in view and their size, given the room that is left for them.
void fitCells(HeatmapLayout& layout, QSizeF room, const Table& table, const HeatmapOptions& options) {
    room = room.expandedTo({1, 1});
    const auto inView = [&](const QStringList& labels, int total, int focus, double length) {
        const bool windowed = options.overflow == HeatmapOptions::Overflow::Window && !labels.isEmpty();
        const int most = windowed ? static_cast<int>(length / smallestLabelledCell) : total;
        return Span::around(focus, total, options.mostInView > 0 ? std::min(most, options.mostInView) : most);
    };
    layout.rows = inView(table.rowLabels, table.rows(), options.focus.y(), room.height());
    layout.columns = inView(table.columnLabels, table.columns(), options.focus.x(), room.width());
    double height = std::min(options.maxCell, room.height() / std::max(layout.rows.count, 1));
    const double width = std::min(height * options.stretch, room.width() / std::max(layout.columns.count, 1));
    if (!table.columnLabels.isEmpty())
        height = std::min(height, std::max(width * 1.15, smallestLabelledCell));
    layout.cells.setSize({width * layout.columns.count, height * layout.rows.count});
    layout.rowLabelSize = labelSizeFor(height);
    layout.columnLabelSize = std::min(labelSizeFor(width), layout.rowLabelSize);
}

bool isPartial(const HeatmapLayout& layout, const Table& table) {
    return layout.rows.count < table.rows() || layout.columns.count < table.columns();
}

void drawRowLabels(const Part& part, const HeatmapLayout& layout, const Table& table, TextStyle style,
                   int bold) {
    const int step = labelStep(layout.cells.height() / layout.rows.count);
    for (int row = firstLabelled(layout.rows, step, bold); row < layout.rows.end(); row += step) {
        style.bold =
            row == bold && textWidth(table.rowLabels[row], {style.size, {}, true}) <= layout.rowLabelRoom;
        drawLabel(part.sub("row", row), table.rowLabels[row], leftOf(layout.row(row), labelGap), style,
                  Qt::AlignRight, layout.rowLabelRoom);
    }
}

void drawColumnLabels(const Part& part, const HeatmapLayout& layout, const Table& table, TextStyle style,
                      int bold) {
    const double pitch = layout.cells.width() / layout.columns.count;
    const int step = labelStep(pitch);
    for (int column = firstLabelled(layout.columns, step, bold); column < layout.columns.end();
         column += step) {
        const QString& label = table.columnLabels[column];
        const QPointF foot = topOf(layout.column(column), labelGap - 2);
        const Part keyed = part.sub("column", column);
        const bool upright = layout.columnLabelAngle == 0 || (layout.columnLabelAngle == -90 &&
                                                              staysUpright(label, style.size, pitch * step));
        const double room = upright ? pitch * step : layout.columnLabelRoom;
        style.bold = column == bold && textWidth(label, {style.size, {}, true}) <= room;
        if (upright)
            drawLabel(keyed, label, foot - QPointF(0, 0.6 * style.size), style, Qt::AlignHCenter, room);
        else
            drawRotatedLabel(keyed, elided(label, style, room),
                             foot - QPointF(0, layout.columnLabelAngle == -90 ? 0 : 5),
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

HeatmapLayout HeatmapLayout::translated(QPointF offset) const {
    HeatmapLayout moved = *this;
    moved.cells.translate(offset);
    moved.bounds.translate(offset);
    return moved;
}

HeatmapLayout layOutHeatmap(const QRectF& area, const Table& table, const HeatmapOptions& options) {
    HeatmapLayout layout;
    QMarginsF margins;
    const auto refit = [&] { fitCells(layout, area.marginsRemoved(margins).size(), table, options); };
    const double footer =
        (options.colourBar ? footerLine + 4 : 0) + (options.axes.isEmpty() ? 0 : footerLine);
    const bool hasColumnLabels = options.columnLabels && !table.columnLabels.isEmpty();
    margins.setBottom(footer);
    margins.setTop(hasColumnLabels ? textSize::token + labelGap + 2 : 0);
    refit();

    if (options.rowLabels && !table.rowLabels.isEmpty()) {
        const double needed = widest(table.rowLabels, {layout.rowLabelSize, {}, true});
        layout.rowLabelRoom = std::min({needed, longestLabel * 1.3, area.width() * 0.3});
        margins.setLeft(layout.rowLabelRoom + labelGap);
        refit();
    }
    if (hasColumnLabels) {
        const double pitch = layout.cells.width() / layout.columns.count;
        const QStringList shown = labelsIn(table.columnLabels, layout.columns);
        const TextStyle upright = fitted(shown, {layout.columnLabelSize}, pitch - 6);
        if (widest(shown, upright) <= pitch * labelStep(pitch) - 2 && !isPartial(layout, table)) {
            layout.columnLabelSize = upright.size;
        } else {
            const auto narrow =
                std::ranges::count_if(shown, [](const QString& text) { return text.size() == 1; });
            const double needed = widest(table.columnLabels, {layout.columnLabelSize, {}, true});
            layout.columnLabelRoom = std::min({needed, longestLabel, area.height() * 0.3});
            const bool slanted = pitch >= 36 && narrow * 2 < shown.size();
            layout.columnLabelAngle = slanted ? -45 : -90;
            const double reach =
                slanted ? M_SQRT1_2 * (layout.columnLabelRoom + textSize::token) : layout.columnLabelRoom;
            margins.setTop(std::max<double>(reach, textSize::token) + labelGap + 2);
            // Slanted labels lean out past the last column; the pitch can only shrink from here.
            const QStringList last = shown.mid(std::max<qsizetype>(0, shown.size() - 3));
            const double lean =
                std::min(widest(last, {layout.columnLabelSize, {}, true}), layout.columnLabelRoom);
            margins.setRight(slanted ? M_SQRT1_2 * lean : std::max(0.0, (smallestLabelledCell - pitch) / 2));
            refit();
        }
    }
    if (isPartial(layout, table)) {
        margins.setBottom(footer + footerLine);
        refit();
    }

    const QSizeF size = layout.cells.size().grownBy(margins);
    const auto offset = [&](double spare, Qt::AlignmentFlag start, Qt::AlignmentFlag end) {
        return options.align & start ? 0 : options.align & end ? spare : spare / 2;
    };
    layout.bounds = {area.topLeft() +
                         QPointF(offset(area.width() - size.width(), Qt::AlignLeft, Qt::AlignRight),
                                 offset(area.height() - size.height(), Qt::AlignTop, Qt::AlignBottom)),
                     size};
    layout.cells = layout.bounds.marginsRemoved(margins);
    return layout;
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
    if (table.origin)
        part.figure().grids.push_back(whole);
}

} // namespace attnlab
