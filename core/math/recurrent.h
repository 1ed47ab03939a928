#pragma once

// Sequence to sequence before the Transformer.

#include "core/math/attention.h"

namespace attnlab {

struct GruStep {
    Vector reset;     ///< r = σ(xWᵣ + bᵣ + hUᵣ + cᵣ): how much of the state the candidate reads.
    Vector update;    ///< z, likewise: how much of the state is kept.
    Vector candidate; ///< n = tanh(xWₙ + bₙ + r ⊙ (hUₙ + cₙ))
    Vector state;     ///< h′ = (1 − z) ⊙ n + z ⊙ h
};

/// One token x and the state h before it → the state after it. The two projections, xW + b and hU + c,
/// each hold three blocks side by side, for r, z and n.
GruStep gruCell(const Vector& xW, const Vector& hU, const Vector& h);

/// Luong's attention: each decoder state s scores each encoder state h as (sW)·h / √d, and the output
/// is its context. S: n × d, H: m × d, W: d × d. The scale is an addition to his paper.
Attended<> luongAttention(const View& S, const View& H, const WeightView& W);

} // namespace attnlab
