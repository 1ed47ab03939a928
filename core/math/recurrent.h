#pragma once

// Sequence to sequence before the Transformer.

#include "core/math/attention.h"

namespace attnlab {

/// Each holds three blocks side by side, for r, z and n.
struct GruWeights {
    WeightView W; ///< d × 3h, for the input.
    WeightView U; ///< h × 3h, for the state.
    Vector b;     ///< 3h, added to xW.
    Vector c;     ///< 3h, added to hU.
};

struct GruStep {
    Vector reset;     ///< r = σ(xWᵣ + bᵣ + hUᵣ + cᵣ): how much of the state the candidate reads.
    Vector update;    ///< z, likewise: how much of the state is kept.
    Vector candidate; ///< n = tanh(xWₙ + bₙ + r ⊙ (hUₙ + cₙ))
    Vector state;     ///< h′ = (1 − z) ⊙ n + z ⊙ h
};

/// One token x and the state h before it → the state after it.
GruStep gruCell(const Vector& x, const Vector& h, const GruWeights& weights);

/// Luong's attention: each decoder state s scores each encoder state h as (sW)·h / √d, and the output
/// is its context. S: n × d, H: m × d, W: d × d. The scale is an addition to his paper.
Attended<> luongAttention(const View& S, const View& H, const WeightView& W);

} // namespace attnlab
