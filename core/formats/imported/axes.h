#pragma once

#include "core/formats/arrays/array.h"

#include <string_view>

namespace attnlab {

enum class ArrayAxis { Layer, Batch, Head, Query, Key };

/// What each dimension of an array is, the slowest first.
using AxisOrder = std::vector<ArrayAxis>;

std::string_view nameOf(ArrayAxis axis);
/// "head,query,key".
std::string axesText(const AxisOrder& order);
/// The inverse. Throws an Error for a word that is no axis, or that comes twice.
AxisOrder axesFromText(std::string_view text);

/// As `transformers` stacks them. With fewer than five dimensions there is no batch.
AxisOrder usualAxes(std::size_t dimensions);
/// Every order that so many dimensions can be in, those that end in query and key first.
std::vector<AxisOrder> possibleAxes(std::size_t dimensions);

/// Where the heads lie among an array's numbers.
struct AttentionAxes {
    struct Extent {
        int size = 1;
        std::size_t stride = 1;
    };

    AttentionAxes() = default;
    /// Throws an Error, which names the array, if the order doesn't fit the shape or a limit is passed.
    AttentionAxes(const std::string& name, const ArrayShape& shape, const AxisOrder& order);

    Extent layers;
    Extent batches;
    Extent heads;
    Extent queries;
    Extent keys;

    bool isSquare() const { return queries.size == keys.size; }
};

} // namespace attnlab
