#pragma once

#include "ui/figures/parts/cells.h"

namespace attnlab {

struct HeatmapOptions {
    /// What to do when there are more tokens than labels fit.
    enum class Overflow {
        Window, ///< Show the cells around `focus`, and say which.
        Thin,   ///< Show every cell, and every so many labels.
    };

    std::optional<ColourScale> scale;
    double maxCell = 64;  ///< The height of a row, at most.
    double stretch = 1.4; ///< How much wider than high a cell may be. Unlabelled columns may be any narrower.
    bool rowLabels = true;
    bool columnLabels = true;
    QColor rowColour; ///< Query × key tables get the query's and key's colours if these are left out.
    QColor columnColour;
    QString axes; ///< A note on the axes, under the cells. See queryKeyAxes().
    bool colourBar = true;
    bool numbers = true;
    int decimals = -1;
    Overflow overflow = Overflow::Window;
    int shownRows = -1; ///< If set, later rows keep their room but are left blank.
    QPoint focus;       ///< Column and row.
    Qt::Alignment align = Qt::AlignCenter;
    int mostInView = 0; ///< If set, no more rows or columns than this are shown, around `focus`.
    bool pooled = true; ///< See CellStyle.
};

QString queryKeyAxes();

struct HeatmapLayout {
    QRectF cells;
    Span rows;
    Span columns;
    QRectF bounds; ///< With labels and footer.
    int rowLabelSize = 0;
    int columnLabelSize = 0;
    double columnLabelAngle = 0;
    double rowLabelRoom = 0;
    double columnLabelRoom = 0;

    QRectF cell(int row, int column) const { return CellGrid{cells, rows, columns}.cell(row, column); }
    QRectF row(int row) const { return cell(row, columns.first) | cell(row, columns.last()); }
    QRectF column(int column) const { return cell(rows.first, column) | cell(rows.last(), column); }
    HeatmapLayout translated(QPointF offset) const;
};

/// Fits cells, labels and footer into `area`.
HeatmapLayout layOutHeatmap(const QRectF& area, const Table& table, const HeatmapOptions& options);

HeatmapLayout drawHeatmap(const Part& part, const QRectF& area, const Table& table,
                          const HeatmapOptions& options = {});
/// For several heatmaps that share one layout.
void drawHeatmap(const Part& part, const HeatmapLayout& layout, const Table& table,
                 const HeatmapOptions& options);

/// The whole table in small, with a frame around the part that `layout` shows. A click pins a cell there.
void drawOverview(const Part& part, const QRectF& rect, const Table& table, const HeatmapLayout& layout);

} // namespace attnlab
