#pragma once

#include "core/formats/arrays/cells.h"

#include <optional>

namespace attnlab {

/// The lines of a long table, without titles and notes.
struct LongRows {
    TableLines rows;
    const TableLine* heading = nullptr;
    std::vector<std::string> names; ///< One for each column; empty where it has no heading.
};

/// What they would be if the table is long. Nothing if it is too narrow or wide for that.
std::optional<LongRows> longRowsAmong(TableLines lines, std::optional<bool> header);

} // namespace attnlab
