#pragma once

#include "core/trace/address.h"
#include "core/trace/patch.h"

#include <map>
#include <optional>
#include <set>
#include <vector>

namespace attnlab {

/// How the decoder hides later tokens. Only the first is right.
enum class Masking { Causal, None, ZeroScore, ZeroAfterSoftmax };

/// Replaces one of a head's Scores, unless the mask hides it.
struct ForcedScore {
    Head head;
    int row = 0;
    int column = 0;
    float value = 0;

    bool operator==(const ForcedScore&) const = default;
};

/// Replaces a row of a head's Weights. Keys that the mask hides get none.
struct ForcedWeights {
    Head head;
    std::optional<int> row;    ///< Every row if empty.
    std::optional<int> column; ///< The key that gets all the weight; equal weights if empty.

    bool operator==(const ForcedWeights&) const = default;
};

/// A what-if: an input to a new run. Rows, columns and steps that the run never reaches are ignored.
struct Intervention {
    std::set<Head> mutedHeads; ///< Their HeadOutput is zero.
    std::vector<ForcedScore> scores;
    std::vector<ForcedWeights> weights;
    std::map<int, int> words;    ///< Output step → the token id written there.
    std::set<Site> cutResiduals; ///< AttentionResidual or FeedForwardResidual sites that lose their input.
    Masking masking = Masking::Causal;
    bool withoutScale = false;
    bool withoutEncoderPositions = false;
    bool withoutDecoderPositions = false;
    bool zeroHandover = false;  ///< A GRU decoder starts from zeros, not the encoder's last state.
    float temperature = 1;      ///< Probabilities = softmax(Logits / temperature).
    std::vector<Patch> patches; ///< Applied in order, after the fields above.

    bool operator==(const Intervention&) const = default;
    bool empty() const { return *this == Intervention{}; }
    bool withoutPositions(Kind kind) const {
        return kind == Kind::Encoder ? withoutEncoderPositions : withoutDecoderPositions;
    }
};

} // namespace attnlab
