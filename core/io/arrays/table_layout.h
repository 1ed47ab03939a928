#pragma once

#include "core/io/arrays/cells.h"

#include <span>

namespace attnlab {

/// Where the parts of a table are among a file's lines.
struct TableLayout {
    std::span<const TableLine> rows;
    std::size_t width = 0;
    bool rowLabels = false;
    std::vector<std::string> columnLabels;
};

/// Tells rows and labels from titles, notes and margins. It trims `lines`, which the result points into.
TableLayout layoutOfTable(std::vector<TableLine>& lines);

} // namespace attnlab
