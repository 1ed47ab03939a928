#pragma once

#include "ui/figures/layout/numbers.h"

namespace attnlab {

struct MapStyle {
    std::optional<ColourScale> scale; ///< The table's if left out.
    QString rowsAre;                  ///< What the axes are, which may hold $formulas$: "queries".
    QString columnsAre;
    QColor rowColour; ///< A query × key table has the query's and the key's if these are left out.
    QColor columnColour;
    bool rowLabels = true;
    bool columnLabels = true;
    bool numbers = true; ///< Written wherever they fit. If so, the figure tries to leave them room.
    int decimals = -1;
    bool colourBar = true;
    QPoint focus{-1, -1}; ///< The column and row that are set in bold, and never cropped.
    int shownRows = -1;   ///< If set, later rows keep their room but are left blank.
    double largestCell = 64;
    /// For a table too large to label every row: it has this shape, and every so many labels.
    std::optional<QSizeF> dense;
};

/// A table as colours, with its labels. It grows with the room, and gives up Detail where there is little.
CellsNode heatmapOf(const Table& table, const MapStyle& style = {});

} // namespace attnlab
