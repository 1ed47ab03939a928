#include "core/math/layers.h"

#include "core/math/kernels.h"

#include <cmath>
#include <numbers>

namespace attnlab {

Matrix linear(const View& x, const WeightView& W, const Vector& b) {
    Matrix y = kernels::product(x, W);
    if (b.size() > 0)
        y.rowwise() += b;
    return y;
}

Matrix activate(const View& x, Nonlinearity f) {
    const auto a = x.array();
    switch (f) {
    case Nonlinearity::Identity:
        break;
    case Nonlinearity::Relu:
        return a.max(0);
    case Nonlinearity::Gelu:
        return 0.5F * a * (1 + kernels::erf(x / std::numbers::sqrt2_v<float>).array());
    case Nonlinearity::GeluTanh:
        return 0.5F * a *
               (1 + (std::sqrt(2 / std::numbers::pi_v<float>) * (a + 0.044715F * a.cube())).tanh());
    case Nonlinearity::Silu:
        return a / (1 + (-a).exp());
    case Nonlinearity::Sigmoid:
        return 1 / (1 + (-a).exp());
    case Nonlinearity::Tanh:
        return a.tanh();
    }
    return x;
}

Matrix feedForward(const View& x, const WeightView& W1, const Vector& b1, const WeightView& W2,
                   const Vector& b2) {
    return linear(activate(linear(x, W1, b1), Nonlinearity::Relu), W2, b2);
}

Matrix layerNorm(const View& x, const Vector& gamma, const Vector& beta, float epsilon) {
    Matrix centred = x;
    for (auto row : centred.rowwise())
        row.array() -= row.mean();
    // The mean square of a centred row is its variance.
    Matrix y = rmsNorm(centred, gamma, epsilon);
    y.rowwise() += beta;
    return y;
}

Matrix rmsNorm(const View& x, const Vector& gamma, float epsilon) {
    Matrix y = x;
    for (auto row : y.rowwise())
        row = gamma.cwiseProduct(row) / std::sqrt(row.array().square().mean() + epsilon);
    return y;
}

} // namespace attnlab
