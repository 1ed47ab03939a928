#pragma once

#include "core/formats/arrays/array.h"

namespace attnlab {

/// One of a file's arrays, or several that belong together. Its numbers are in `source`.
struct JoinedArray : NamedArray {
    std::size_t addedAxes = 0; ///< How many of the first axes come from the arrays' names.
    /// The arrays' names, if their numbers aren't the ones that will be shown.
    std::vector<std::string> renumbered;
    std::size_t steps = 0; ///< How many steps of generate() it was made of.
};

/// Joins numbered arrays of one shape (arr_0, arr_1…, or layer0_head0…) into one, in the numbers' order.
/// The names come out distinct.
std::vector<JoinedArray> stackLayers(std::vector<NamedArray> arrays);

/// The triangles that the steps of generate() make: a prompt's square, then one longer row for each step.
std::vector<JoinedArray> trianglesOfSteps(const std::vector<JoinedArray>& arrays);

} // namespace attnlab
