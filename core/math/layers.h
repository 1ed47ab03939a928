#pragma once

// The layers around attention. Each treats every row, which is a token, on its own.
//
// Each has a backward step. Given dy, which says how the loss changes with each number of its result y, that
// step returns dx, which says the same of its input x. This is the chain rule; see docs/gradients.md.

#include "core/math/matrix.h"

namespace attnlab {

/// xW + b: n × in, in × out, out → n × out. An empty b adds nothing.
Matrix linear(const View& x, const WeightView& W, const Vector& b = {});
/// dx: n × out → n × in.
Matrix linearBackward(const WeightView& W, const View& dy);

struct LinearGradients {
    Matrix W;
    Vector b;
};
LinearGradients linearWeightGradients(const View& x, const View& dy);

/// The function between a feed-forward layer's two linear maps, or after another.
enum class Nonlinearity {
    Identity,
    Relu,     ///< max(0, x)
    Gelu,     ///< x · Φ(x), with Φ the normal distribution
    GeluTanh, ///< The same, as GPT-2 approximates it
    Silu,     ///< x · sigmoid(x)
    Sigmoid,  ///< 1 / (1 + e⁻ˣ)
    Tanh,
};

Matrix activate(const View& x, Nonlinearity f);
/// `x` is what went in.
Matrix activateBackward(const View& x, Nonlinearity f, const View& dy);

/// FFN(x) = max(0, xW₁ + b₁)W₂ + b₂: n × d → n × hidden → n × d.
Matrix feedForward(const View& x, const WeightView& W1, const Vector& b1, const WeightView& W2,
                   const Vector& b2);

struct NormGradients {
    Matrix x;
    Vector gamma;
    Vector beta; ///< Empty for an RMS norm.
};

/// γ ⊙ (x − mean) / √(variance + ε) + β, with the mean and variance of each row.
Matrix layerNorm(const View& x, const Vector& gamma, const Vector& beta, float epsilon = 1e-5F);
NormGradients layerNormBackward(const View& x, const Vector& gamma, const View& dy, float epsilon = 1e-5F);

/// γ ⊙ x / √(mean(x²) + ε): layer norm that doesn't centre.
Matrix rmsNorm(const View& x, const Vector& gamma, float epsilon = 1e-6F);
NormGradients rmsNormBackward(const View& x, const Vector& gamma, const View& dy, float epsilon = 1e-6F);

} // namespace attnlab
