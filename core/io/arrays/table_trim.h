#pragma once

#include "core/io/arrays/cells.h"

namespace attnlab {

struct TrimmedTable : SplitTable {
    std::vector<TableLine> leftOut;
    std::size_t emptyColumns = 0;
};

/// A text's cells without what only frames them: empty margins, rules and a line of units.
TrimmedTable trimmedTable(std::string_view text);

} // namespace attnlab
