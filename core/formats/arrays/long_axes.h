#pragma once

#include "core/formats/arrays/long_layout.h"

namespace attnlab {

/// The distinct things in a column of a long table, and which of them each row has.
struct LongAxis {
    std::vector<std::string> labels;
    std::vector<std::size_t> ofRow;

    std::size_t size() const { return labels.size(); }
};

struct LongAxes {
    LongAxis layers;
    LongAxis heads;
    LongAxis queries;
    LongAxis keys;

    std::size_t matrixOf(std::size_t row) const {
        return layers.ofRow[row] * heads.size() + heads.ofRow[row];
    }
};

/// Gives each row a place of its own, or throws an Error. Without positions, the order of the rows tells
/// repeated tokens apart.
LongAxes axesOfPairs(const LongLayout& layout);

} // namespace attnlab
