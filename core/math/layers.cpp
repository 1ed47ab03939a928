#include "core/math/layers.h"

#include "core/math/kernels.h"
#include "core/math/kernels/threads.h"

#include <cmath>

namespace attnlab {

Matrix linear(const View& x, const WeightView& W, const Vector& b) {
    return kernels::product(x, W, b);
}

Matrix activate(const View& x, Nonlinearity f) {
    return kernels::activate(x, f);
}

Matrix feedForward(const View& x, const WeightView& W1, const Vector& b1, const WeightView& W2,
                   const Vector& b2) {
    return linear(activate(linear(x, W1, b1), Nonlinearity::Relu), W2, b2);
}

Matrix layerNorm(const View& x, const Vector& gamma, const Vector& beta, float epsilon) {
    return kernels::mapRows(x, [&](const auto& row) -> Vector {
        const Vector centred = row.array() - row.mean();
        const float variance = centred.array().square().mean();
        return gamma.cwiseProduct(centred) / std::sqrt(variance + epsilon) + beta;
    });
}

Matrix rmsNorm(const View& x, const Vector& gamma, float epsilon) {
    return kernels::mapRows(x, [&](const auto& row) -> Vector {
        return gamma.cwiseProduct(row) / std::sqrt(row.array().square().mean() + epsilon);
    });
}

} // namespace attnlab
