#pragma once

#include "core/formats/arrays/long_layout.h"
#include "core/formats/arrays/table.h"
#include "core/formats/arrays/table_trim.h"

namespace attnlab {

/// The matrix, or the layers × heads of them, that a long table lists.
NumberTable tableOfPairs(const TrimmedTable& text, const LongLayout& layout);

} // namespace attnlab
