#pragma once

#include "core/error.h"
#include "core/formats/arrays/cells.h"

#include <optional>

namespace attnlab {

struct TrimmedTable : SplitTable {
    std::vector<TableLine> leftOut;
    std::size_t emptyColumns = 0;
    std::optional<Message> onLastColumn;
};

/// A text's cells without what only frames them: empty margins, rules and a line of units.
TrimmedTable trimmedTable(std::string_view text);

/// For a matrix whose last column has only words: they become its first if that has no labels, and are left
/// out as remarks if it has.
void takeOffLastWords(TrimmedTable& table);

} // namespace attnlab
