#pragma once

#include "core/formats/arrays/array.h"

#include <string_view>

namespace attnlab {

/// The nested lists in a JSON text, each named by its keys. A `trace` file gives the arrays of its .npz form.
/// Python's NaN and Infinity are read, though JSON has neither. `source` names the text in errors.
std::vector<NamedArray> parseJsonArrays(std::string_view text, const std::string& source);

} // namespace attnlab
