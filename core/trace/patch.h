#pragma once

#include "core/trace/address.h"

#include <optional>
#include <vector>

namespace attnlab {

/// Edits rows of one site as soon as they are computed, so that all that follows reads the edited rows.
/// Keys that the causal mask hides stay hidden. Heads that share keys and values share their patches.
struct Patch {
    Site site;
    std::optional<int> row; ///< Every row if empty.
    /// Unless empty, these take the row's place: one for each column. In causal attention, where keys are
    /// added as the model writes, they need only reach the row's own key.
    std::vector<float> values;
    float scale = 1; ///< Then the row is multiplied by this. 0 zeroes it.

    bool operator==(const Patch&) const = default;
};

} // namespace attnlab
