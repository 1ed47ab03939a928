#pragma once

// Sequence to sequence before the Transformer.

#include "core/math/matrix.h"

#include <functional>

namespace attnlab {

struct GruStep {
    Vector reset;     ///< r = σ(xWᵣ + bᵣ + hUᵣ + cᵣ): how much of the state the candidate reads.
    Vector update;    ///< z, likewise: how much of the state is kept.
    Vector candidate; ///< n = tanh(xWₙ + bₙ + r ⊙ (hUₙ + cₙ))
    Vector state;     ///< h′ = (1 − z) ⊙ n + z ⊙ h
};

/// May change a part of a step as soon as it is made, before the next part reads it.
using GruEdit = std::function<void(Vector GruStep::*part, Vector& values)>;

/// One token x and the state h before it → the state after it. The two projections, xW + b and hU + c,
/// each hold three blocks side by side, for r, z and n.
GruStep gruCell(const Vector& xW, const Vector& hU, const Vector& h, const GruEdit& edit = {});

struct GruGradients {
    Vector xW;
    Vector hU;
    Vector h; ///< Only by way of z ⊙ h. The rest comes back through hU.
};

/// From the gradient of the state after a token to those of the cell's inputs. `step` is what the way forward
/// gave, and `edit` gets each part's gradient as soon as it is whole.
GruGradients gruCellBackward(const Vector& xW, const Vector& hU, const Vector& h, const GruStep& step,
                             const Vector& dState, const GruEdit& edit = {});

} // namespace attnlab
