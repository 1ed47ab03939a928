#include "core/math/recurrent.h"

#include "core/math/layers.h"

namespace attnlab {

GruStep gruCell(const Vector& xW, const Vector& hU, const Vector& h) {
    const auto block = [&](const Vector& all, int i) -> Vector {
        return all.segment(i * h.size(), h.size());
    };

    const Vector r = activate(block(xW, 0) + block(hU, 0), Nonlinearity::Sigmoid);
    const Vector z = activate(block(xW, 1) + block(hU, 1), Nonlinearity::Sigmoid);
    const Vector n = activate(block(xW, 2) + r.cwiseProduct(block(hU, 2)), Nonlinearity::Tanh);
    return {r, z, n, (1 - z.array()) * n.array() + z.array() * h.array()};
}

Attended<> luongAttention(const View& S, const View& H, const WeightView& W) {
    return attention(linear(S, W), H, H);
}

} // namespace attnlab
