#include "ui/figures/parts/heatmap_layout.h"

#include "ui/figures/labels.h"
#include "ui/figures/parts/label_room.h"

#include <QtMath>

namespace attnlab {
namespace {

int labelSizeFor(double pitch) {
    return std::clamp(static_cast<int>(pitch * 0.62), textSize::smallest, textSize::token);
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

QSizeF cellSize(const HeatmapLayout& layout) {
    return layout.cell(layout.rows.first, layout.columns.first).size();
}

/// Smaller than `size`, if that is what makes the labels whole.
int sizeForWhole(const QStringList& labels, int size, double room) {
    const TextStyle smaller = fitted(labels, {size}, room);
    return widest(labels, smaller) <= room ? smaller.size : size;
}

/// Gives the columns' labels their direction, and the room that this takes above and beside the cells.
void turnColumnLabels(HeatmapLayout& layout, QMarginsF& margins, const QRectF& area, const Table& table,
                      const std::function<void()>& refit) {
    const QStringList shown = labelsIn(table.columnLabels, layout.columns);
    const auto narrow = std::ranges::count_if(shown, [](const QString& text) { return text.size() == 1; });
    const auto turn = [&](bool slanted, double room) {
        layout.columnLabelRoom = room;
        layout.columnLabelAngle = slanted ? -45 : -90;
        const double reach = slanted ? M_SQRT1_2 * (room + textSize::token) : room;
        margins.setTop(std::max<double>(reach, textSize::token) + labelGap + 2);
        // Slanted labels lean out past the last column; the pitch can only shrink from here.
        double lean = std::max(0.0, (smallestLabelledCell - cellSize(layout).width()) / 2);
        for (qsizetype back = 0; slanted && back < shown.size(); ++back) {
            const double width =
                textWidth(shown[shown.size() - 1 - back], {layout.columnLabelSize, {}, true});
            lean = std::max(lean, M_SQRT1_2 * std::min(width, room) -
                                      smallestLabelledCell * static_cast<double>(back));
        }
        margins.setRight(lean);
        refit();
    };
    const bool slanted = cellSize(layout).width() >= 36 && narrow * 2 < shown.size();
    const double needed = widest(table.columnLabels, {layout.columnLabelSize, {}, true});
    // Very long labels are set smaller, so that the cells keep most of the room.
    const double modest = std::clamp(widest(table.columnLabels, {18, {}, true}), 200.0, mostLabelRoom);
    // The same at any cell size, so that neighbouring maps stay level.
    const double whole =
        std::min(slanted ? widest(table.columnLabels, {textSize::token, {}, true}) : needed, modest);
    const double assured = std::min({needed, assuredColumnLabel, area.height() * assuredShareOfArea});
    // Slanted labels would run into each other over cells that their lean has squeezed.
    const auto turnIfClear = [&](bool slant, double room) {
        turn(slant, room);
        if (slant && M_SQRT1_2 * cellSize(layout).width() < 1.1 * layout.columnLabelSize)
            turn(false, room);
    };
    turnIfClear(slanted, assured);
    if (needed <= assured)
        return;
    const QSizeF least = leastCell(cellSize(layout));
    const double above = area.height() - margins.bottom() - (isPartial(layout, table) ? footerLine : 0) -
                         least.height() * layout.rows.count - labelGap - 2;
    const double beside = area.width() - margins.left() - least.width() * layout.columns.count;
    const double ifSlanted =
        slanted ? std::min({whole, M_SQRT2 * above - textSize::token, M_SQRT2 * beside}) : 0;
    if (const double room = std::max(ifSlanted, std::min(whole, above)); room > assured)
        turnIfClear(ifSlanted >= room, room);
}

} // namespace

int labelStep(double pitch) {
    return static_cast<int>(std::ceil((smallestLabelledCell - 1.5) / pitch));
}

bool isPartial(const HeatmapLayout& layout, const Table& table) {
    return layout.rows.count < table.rows() || layout.columns.count < table.columns();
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
        const auto give = [&](double room) {
            layout.rowLabelRoom = room;
            margins.setLeft(room + labelGap);
            refit();
        };
        give(std::min({needed, assuredRowLabel, area.width() * assuredShareOfArea}));
        const double spare =
            area.width() - labelGap - leastCell(cellSize(layout)).width() * layout.columns.count;
        if (const double room = std::min({needed, mostLabelRoom, spare}); room > layout.rowLabelRoom)
            give(room);
    }
    if (hasColumnLabels) {
        const double pitch = cellSize(layout).width();
        const QStringList shown = labelsIn(table.columnLabels, layout.columns);
        const TextStyle upright = fitted(shown, {layout.columnLabelSize}, pitch - 6);
        // Labels of several characters would read as one without a space between them.
        const bool single = std::ranges::all_of(shown, [](const QString& text) { return text.size() == 1; });
        const double gap = single ? 2 : labelStep(pitch) > 1 ? 8 : 5;
        if (widest(shown, upright) <= pitch * labelStep(pitch) - gap && !isPartial(layout, table))
            layout.columnLabelSize = upright.size;
        else
            turnColumnLabels(layout, margins, area, table, refit);
    }
    if (isPartial(layout, table)) {
        margins.setBottom(footer + footerLine);
        refit();
    }
    if (layout.rowLabelRoom > 0)
        layout.rowLabelSize = sizeForWhole(table.rowLabels, layout.rowLabelSize, layout.rowLabelRoom);
    if (layout.columnLabelRoom > 0)
        layout.columnLabelSize =
            sizeForWhole(table.columnLabels, layout.columnLabelSize, layout.columnLabelRoom);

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

} // namespace attnlab
