#pragma once

// Which rows of which sites a tape's recipes read: what lets a run be resumed, whatever the architecture.

#include "core/trace/tape.h"

#include <algorithm>
#include <vector>

namespace attnlab {

/// The rows from `first` up to, but not including, `end`.
struct RowRange {
    int first = 0;
    int end = 0;

    int count() const { return std::max(0, end - first); }
    bool empty() const { return end <= first; }
    RowRange within(RowRange other) const { return {std::max(first, other.first), std::min(end, other.end)}; }
    /// The least range that holds both.
    RowRange with(RowRange other) const {
        return empty()         ? other
               : other.empty() ? *this
                               : RowRange{std::min(first, other.first), std::max(end, other.end)};
    }
};

/// A site as a tape keeps it, with all heads side by side.
struct RowNode {
    enum class Reach {
        SameRow,
        EarlierRows, ///< And the same one: the keys and values of causal attention.
        EveryRow,
    };
    struct Input {
        int node = 0;
        Reach reach = Reach::SameRow;
    };

    Site site;
    int rows = 0;
    std::vector<Input> inputs; ///< In the recipe's order; Q, K and V for a Blend.
    RowRange needed;           ///< The rows on which the wanted ones depend.
    int lastReader = 0;
};

/// Every site that `wanted` is made from, each after its inputs, and `wanted` last.
std::vector<RowNode> rowGraphOf(const Tape& tape, Site wanted, RowRange rows);

/// The rows of a node that a change in some rows of one input reaches.
RowRange reachedBy(RowRange changed, RowNode::Reach reach, int rows);

} // namespace attnlab
