#include "ui/explore/panels/panel_grid.h"

#include "ui/figures/labels.h"
#include "ui/figures/parts/heatmap_layout.h"

namespace attnlab::explore {
namespace {

constexpr double largestPanelCell = 64;
constexpr double largestCellOnPaper = 34;
constexpr int mostLabelledInPanel = 32;

double roomForLabels(const QStringList& labels, int size, double most) {
    return std::min(widest(labels, {size, {}, true}) + 0.1, most);
}

} // namespace

HeatmapLayout PanelGrid::layOut(const QRectF& area, const Table& table, std::optional<int> focus) const {
    HeatmapLayout layout{.rows = {0, table.rows()}, .columns = {0, table.columns()}};
    QSizeF cell;
    QSizeF labels;
    for (int size = textSize::token; size >= textSize::smallest; --size) {
        layout.rowLabelSize = layout.columnLabelSize = size;
        layout.rowLabelRoom = roomForLabels(table.rowLabels, size, 0.3 * area.width());
        layout.columnLabelRoom = roomForLabels(table.columnLabels, size, 0.4 * area.height());
        labels = {layout.rowLabelRoom + labelGap,
                  std::max<double>(layout.columnLabelRoom, size) + labelGap + 2};
        // The last column's label may be wider than its cells.
        const double wide = (area.width() - labels.width() - (columns - 1) * panelGap - size / 2.0) /
                            columns / table.columns();
        const double high =
            ((area.height() - labels.height() - panelsBar) / rows() - panelHeading) / table.rows();
        cell.setHeight(std::max(
            0.01, std::min({high, largestPanelCell, std::max(wide, wide > 14 ? smallestLabelledCell : 0)})));
        cell.setWidth(std::max(0.01, std::min(wide, std::max(1.4 * cell.height(), smallestLabelledCell))));
        if (0.62 * std::min(cell.width(), cell.height()) >= size)
            break;
    }
    if (layout.columnLabelRoom + 5 > cell.width())
        layout.columnLabelAngle = -90;
    else
        labels.setHeight(layout.columnLabelSize + labelGap + 2);
    if (focus && rows() == 1 && table.rows() <= mostLabelledInPanel && labelStep(cell.height()) > 1 &&
        cell.width() > 14) {
        const double room = cell.height() * table.rows() - footerLine;
        layout.rows =
            Span::around(*focus, table.rows(), std::max(1, static_cast<int>(room / smallestLabelledCell)));
        cell.setHeight(smallestLabelledCell);
    }
    layout.cells.setSize({cell.width() * table.columns(), cell.height() * layout.rows.count});
    const QPointF last =
        offsetOf(rows() * columns - 1, layout) + QPointF(0, isPartial(layout, table) ? footerLine : 0);
    const QSizeF all = labels + layout.cells.size() + QSizeF(last.x(), last.y() + panelHeading + panelsBar);
    layout.bounds = {rectAround(area.center(), all.width(), all.height()).topLeft(),
                     labels + layout.cells.size()};
    layout.cells.moveBottomRight(layout.bounds.bottomRight());
    return layout;
}

QPointF PanelGrid::offsetOf(int index, const HeatmapLayout& first) const {
    const int row = index / columns;
    return {index % columns * (first.cells.width() + panelGap), row * (first.cells.height() + panelHeading)};
}

bool isOnPaper(const Page& page) {
    return page.setup().size.width() < slideSize.width() && !page.setup().onScreen;
}

int usualColumns(const Page& page, const Table& table, int count) {
    constexpr double longestOnPaper = 1300;
    constexpr double narrowestPanel = 90;
    const QSizeF room =
        page.stage().size() - QSizeF(roomForLabels(table.rowLabels, textSize::smallest, 200) + labelGap, 150);
    int best = 1;
    double largest = 0;
    bool tooLong = false;
    for (int columns = 1; columns <= count && room.width() / columns >= narrowestPanel; ++columns) {
        const PanelGrid grid{count, columns};
        const double width = (room.width() / columns - panelGap) / table.columns();
        const double side = std::min(width, (room.height() / grid.rows() - panelHeading) / table.rows());
        if (isOnPaper(page) ? width >= smallestLabelledCell || tooLong : side > largest) {
            best = (count + grid.rows() - 1) / grid.rows();
            largest = side;
        }
        tooLong = roomForPanels(page, table, grid).columnHeight > longestOnPaper;
    }
    return best;
}

Room roomForPanels(const Page& page, const Table& table, PanelGrid grid) {
    const double left = roomForLabels(table.rowLabels, textSize::smallest, mostLabelRoom) + labelGap + 8;
    const double above = roomForLabels(table.columnLabels, textSize::smallest, mostLabelRoom) + 28;
    const auto heightAt = [&](double cell) {
        return std::max(above / 0.4, above + grid.rows() * (cell * table.rows() + panelHeading) + panelsBar);
    };
    const double fitting =
        ((page.stage().width() - left + panelGap) / grid.columns - panelGap) / table.columns();
    // Cells that are nearly large enough for their rows' labels are made so.
    const double onPaper =
        heightAt(fitting > 14 ? std::clamp(fitting, smallestLabelledCell, largestCellOnPaper)
                              : std::max(fitting, 0.1));
    const double labelled =
        20 * std::min(1.0, 1.0 * mostLabelledInPanel / std::max(table.rows(), table.columns()));
    // The inspector goes under the panels if the keys would lose their labels beside it.
    constexpr double inspectorWidth = 524;
    const bool costsLabels = labelStep(std::max(fitting, 0.1)) == 1 &&
                             fitting - inspectorWidth / grid.columns / table.columns() < smallestLabelledCell;
    return {.least = isOnPaper(page) ? QSizeF(0, onPaper)
                                     : QSizeF(left + grid.columns * (labelled * table.columns() + panelGap),
                                              heightAt(labelled)),
            .columnHeight = onPaper,
            .inspectorBeside = page.setup().onScreen && !costsLabels,
            .captioned = false};
}

} // namespace attnlab::explore
