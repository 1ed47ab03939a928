#pragma once

#include "core/error.h"
#include "core/math/matrix.h"

#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace attnlab {

/// The logit of a token that may not be written. Finite, so that damaged weights can be told from it.
constexpr float bannedLogit = std::numeric_limits<float>::lowest();

/// How far a decoder has got.
struct WritingProgress {
    std::span<const int> ids; ///< Its start token or its prompt, then what it has written.
    int written = 0;
    bool lastStep = false;
};

/// What a checkpoint's generation config does to the logits before a token is chosen, as in transformers.
struct WritingRules {
    float repetitionPenalty = 1;
    int unrepeatedLength = 0;        ///< No run of this many tokens comes twice.
    int leastLength = 0;             ///< With the prompt.
    std::optional<int> leastWritten; ///< Takes the place of `leastLength`.
    std::vector<std::vector<int>> banned;
    std::vector<int> suppressed;
    std::vector<int> suppressedFirst;
    std::vector<int> forcedFirst;
    std::vector<int> forcedLast;
    std::optional<Message> refusal; ///< Why no token can be chosen: a rule that isn't implemented.

    /// Throws the refusal, if there is one.
    Vector applied(Vector logits, const WritingProgress& progress, std::span<const int> ends) const;
};

} // namespace attnlab
