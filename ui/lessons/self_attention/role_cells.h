#pragma once

// Queries, keys and values as cells of one even tint: a shade by size would make −3 look like 3.

#include "ui/page/drawing.h"

namespace attnlab::lessons::self_attention {

struct RoleStyle {
    QColor colour;
    QSizeF cell{40, 40}; ///< At least. Vectors with one width line up, whatever their digits.
    int decimals = 1;    ///< A table of whole numbers has none.
    bool quiet = false;
    bool rowNames = false;
    bool quietZeros = false;
};

/// Some rows of a table. Its anchors count from the first of them.
CellsNode roleRowsOf(const Table& table, Span rows, const RoleStyle& style);
inline CellsNode roleVectorOf(const Table& table, int row, const RoleStyle& style) {
    return roleRowsOf(table, {row, 1}, style);
}
inline CellsNode roleMatrixOf(const Table& table, const RoleStyle& style) {
    return roleRowsOf(table, {0, table.rows()}, style);
}
/// The same tint for matrixOf().
inline CellsStyle evenly(const QColor& colour) {
    return {.colour = colour, .scale = ColourScale::signedUpTo(INFINITY)};
}

} // namespace attnlab::lessons::self_attention
