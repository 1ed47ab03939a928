#pragma once

#include "core/math/matrix.h"

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

struct NumberTable {
    PreciseMatrix values;               ///< NaN where a number is missing.
    std::vector<std::string> rowLabels; ///< Each list is empty if the table has none.
    std::vector<std::string> columnLabels;
};

/// A table as people save, paste or print it; docs/formats.md has the rules. The text is UTF-8.
/// Throws an Error that names the line at fault.
NumberTable parseTable(std::string_view text);

} // namespace attnlab
