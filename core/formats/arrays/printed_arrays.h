#pragma once

#include "core/formats/arrays/table.h"

namespace attnlab {

/// Whether the text is what Python, NumPy or PyTorch print for an array, perhaps under a few lines of title.
bool isPrintedArray(std::string_view text);

/// Each array of such a text, as of a tuple of tensors; none for any other text.
std::vector<NumberTable> parsePrintedArrays(std::string_view text);

} // namespace attnlab
