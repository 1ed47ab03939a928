#pragma once

#include "core/model/resumed/row_graph.h"

#include <optional>
#include <span>

namespace attnlab {

/// One change to a recorded run: a site, or one head's part of it, gets other numbers.
struct Swap {
    Site site;
    std::optional<int> row;      ///< Every row if empty.
    const Tape* donor = nullptr; ///< A run of the same shape. Without one, the numbers are zeros.
};

/// What some rows of `wanted` become under each swap on its own: those of the first swap, then those of the
/// next. The tape's what-ifs stay in force. Only rows that a swap changes and the wanted ones depend on are
/// computed, and all the swaps go through each layer together, so its weights are read once.
Matrix resumedRuns(const Tape& tape, std::span<const Swap> swaps, Site wanted, RowRange rows,
                   const StopRequested& stop = {});

/// How many swaps to resume at once: enough to keep the products efficient, and no more, to save memory.
/// A whole number of layers' heads, if it is more than one layer's.
int swapsAtOnce(const Tape& tape);

} // namespace attnlab
