#include "core/math/layers.h"

#include "core/math/kernels.h"
#include "core/math/kernels/threads.h"

#include <cmath>
#include <numbers>

namespace attnlab {
namespace {

/// f′(x)
double slopeOf(Nonlinearity f, double x) {
    using std::numbers::pi;
    const auto sigmoid = [](double z) { return 1 / (1 + std::exp(-z)); };
    switch (f) {
    case Nonlinearity::Identity:
        break;
    case Nonlinearity::Relu:
        return x > 0 ? 1 : 0;
    case Nonlinearity::Gelu: // (xΦ)′ = Φ + xΦ′, and Φ′ is the bell curve.
        return std::erfc(-x / std::numbers::sqrt2) / 2 + x * std::exp(-x * x / 2) / std::sqrt(2 * pi);
    case Nonlinearity::GeluTanh: { // The same, with Φ ≈ (1 + tanh u) / 2 and u = √(2/π) (x + 0.044715 x³).
        const double t = std::tanh(std::sqrt(2 / pi) * (x + 0.044715 * x * x * x));
        return (1 + t) / 2 + x * (1 - t * t) / 2 * std::sqrt(2 / pi) * (1 + 3 * 0.044715 * x * x);
    }
    case Nonlinearity::Silu: // (xσ)′ = σ + xσ′
        return sigmoid(x) + x * sigmoid(x) * sigmoid(-x);
    case Nonlinearity::Sigmoid: // σ′ = σ(1 − σ), and 1 − σ(x) = σ(−x).
        return sigmoid(x) * sigmoid(-x);
    case Nonlinearity::Tanh:
        return 1 - std::tanh(x) * std::tanh(x);
    }
    return 1;
}

} // namespace

Matrix linear(const View& x, const WeightView& W, const Vector& b) {
    return kernels::product(x, W, b);
}

// yⱼ = Σᵢ xᵢWᵢⱼ + bⱼ. So xᵢ moves every yⱼ, by Wᵢⱼ, and dxᵢ = Σⱼ dyⱼWᵢⱼ.
Matrix linearBackward(const WeightView& W, const View& dy) {
    using Strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
    const Eigen::Map<const Matrix, Eigen::Unaligned, Strides> transposed(
        W.data(), W.cols(), W.rows(), Strides(W.innerStride(), W.outerStride()));
    return linear(dy, transposed);
}

// Wᵢⱼ moves yⱼ by xᵢ, and bⱼ moves it by 1. They do so in every row, so the rows add up.
LinearGradients linearWeightGradients(const View& x, const View& dy) {
    return {.W = linear(Matrix(x.transpose()), dy), .b = dy.colwise().sum()};
}

Matrix activate(const View& x, Nonlinearity f) {
    return kernels::activate(x, f);
}

// Each y depends on its own x alone, so dx = dy · f′(x).
Matrix activateBackward(const View& x, Nonlinearity f, const View& dy) {
    return dy.cwiseProduct(x.unaryExpr([f](float number) { return static_cast<float>(slopeOf(f, number)); }));
}

Matrix feedForward(const View& x, const WeightView& W1, const Vector& b1, const WeightView& W2,
                   const Vector& b2) {
    return linear(activate(linear(x, W1, b1), Nonlinearity::Relu), W2, b2);
}

Matrix layerNorm(const View& x, const Vector& gamma, const Vector& beta, float epsilon) {
    return kernels::mapRows(x, [&](const auto& row, auto y) {
        const auto centred = row.array() - row.mean();
        const float variance = centred.square().mean();
        y = gamma.array() * centred / std::sqrt(variance + epsilon) + beta.array();
    });
}

// Layer norm is RMS norm of the centred row, plus β. Centring takes 1/d of each x from every number in the
// row, so on the way back each dx loses the row's mean too.
NormGradients layerNormBackward(const View& x, const Vector& gamma, const View& dy, float epsilon) {
    const Eigen::VectorXf means = x.rowwise().mean();
    NormGradients d = rmsNormBackward(Matrix(x.colwise() - means), gamma, dy, epsilon);
    d.x.colwise() -= d.x.rowwise().mean().eval();
    d.beta = dy.colwise().sum();
    return d;
}

Matrix rmsNorm(const View& x, const Vector& gamma, float epsilon) {
    return kernels::mapRows(x, [&](const auto& row, auto y) {
        y = gamma.cwiseProduct(row) / std::sqrt(row.array().square().mean() + epsilon);
    });
}

// y = γ ⊙ u, where u = x / r and r = √(mean(x²) + ε). So dγ = dy ⊙ u and du = dy ⊙ γ.
// xᵢ moves uᵢ directly, by 1/r, and every uⱼ through r, by −uᵢuⱼ / (d·r). Together:
// dx = (du − u · mean(du ⊙ u)) / r.
NormGradients rmsNormBackward(const View& x, const Vector& gamma, const View& dy, float epsilon) {
    NormGradients d{.x = Matrix(x.rows(), x.cols()), .gamma = Vector::Zero(x.cols())};
    for (Eigen::Index t = 0; t < x.rows(); ++t) {
        const float r = std::sqrt(x.row(t).array().square().mean() + epsilon);
        const Vector u = x.row(t) / r;
        const Vector du = dy.row(t).cwiseProduct(gamma);
        d.x.row(t) = (du - u * du.cwiseProduct(u).mean()) / r;
        d.gamma += dy.row(t).cwiseProduct(u);
    }
    return d;
}

} // namespace attnlab
