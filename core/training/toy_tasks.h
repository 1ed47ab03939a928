#pragma once

// Tasks that a small decoder learns in a second or so.
//   reverse     3 1 4 1 5 9 2 6 =  →  6 2 9 5 1 4 1 3 ⟨/s⟩
//   sort        3 1 4 1 5 9 2 6 =  →  1 1 2 3 4 5 6 9 ⟨/s⟩
//   copy        3 1 4 1 5 9 2 6 =  →  3 1 4 1 5 9 2 6 ⟨/s⟩
//   induction   K D R A W M R      →  A W M R A W M R …   5 to 14 letters, and back to one of them.
// Each character is a token, and spaces are skipped. There is no start token. The vocabulary is the symbols,
// then the end token, then the unknown token.

#include "core/training/dataset.h"

#include <array>
#include <string_view>

namespace attnlab {

constexpr std::array<std::string_view, 4> toyTaskNames{"reverse", "sort", "copy", "induction"};

/// The stream of seed 0 that the unseen examples come from.
constexpr std::uint64_t unseenStream = ~0ULL / 2;

/// Throws an Error that lists the tasks, unless the name is one.
DatasetPtr toyTask(std::string_view name);

} // namespace attnlab
