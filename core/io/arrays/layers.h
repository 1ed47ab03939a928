#pragma once

#include "core/error.h"
#include "core/io/arrays/array.h"

namespace attnlab {

/// Joins numbered arrays of one shape (arr_0, arr_1…, or layer0_head0…) into one, in the numbers' order.
/// Adds a note where the file's numbers aren't the ones that will be shown. The names come out distinct.
std::vector<NamedArray> stackLayers(std::vector<NamedArray> arrays, std::vector<Message>& notes);

} // namespace attnlab
