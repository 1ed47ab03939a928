#pragma once

#include "core/formats/arrays/array.h"
#include "core/formats/arrays/text_options.h"
#include "core/math/matrix.h"

#include <string_view>

namespace attnlab {

struct NumberTable {
    PreciseMatrix values; ///< NaN where a number is missing.
    ArrayShape stack;     ///< The axes before the last two, whose matrices lie one under another in `values`.
    std::vector<std::string> rowLabels; ///< Each list is empty if the table has none.
    std::vector<std::string> columnLabels;
    std::vector<Message> account; ///< As in FileArrays.
    std::vector<Message> warnings;
};

/// A table as people save or print it, as a matrix or in long form; docs/tables.md has the rules. The text is
/// UTF-8. Throws an Error that names the line at fault, or a ReadingQuestion.
NumberTable parseTable(std::string_view text, const TextOptions& options = {});

/// One table or printed matrix. It asks no question: numbers that could be labels stay numbers.
NumberTable parsePastedMatrix(std::string_view text);

} // namespace attnlab
