#include "core/math/attention.h"

#include "core/math/kernels.h"

#include <cmath>
#include <limits>

namespace attnlab {

template <class Real>
MatrixOf<Real> dotProducts(const ViewOf<Real>& Q, const ViewOf<Real>& K) {
    return kernels::productWithTranspose(Q, K);
}

// Product (t, j) is qₜ·kⱼ, which moves with qₜ by kⱼ, and with kⱼ by qₜ. Each adds up over its partners.
DotProductGradients dotProductsBackward(const View& Q, const View& K, const View& dProducts) {
    return {.Q = linear(dProducts, K), .K = linear(Matrix(dProducts.transpose()), Q)};
}

double attentionScale(Eigen::Index keyWidth) {
    return 1 / std::sqrt(static_cast<double>(keyWidth));
}

Mask causalMask(int queries, int keys, int firstPosition) {
    Mask mask = Mask::Constant(queries, keys, false);
    for (int t = 0; t < queries; ++t)
        mask.row(t).head(std::min(firstPosition + t + 1, keys)).setConstant(true);
    return mask;
}

Mask paddingMask(int queries, int keys, int length) {
    Mask mask = Mask::Constant(queries, keys, false);
    mask.leftCols(std::min(length, keys)).setConstant(true);
    return mask;
}

template <class Real>
MatrixOf<Real> masked(const ViewOf<Real>& scores, const Mask& mask) {
    return mask.select(scores, -std::numeric_limits<Real>::infinity());
}

template <class Real>
MatrixOf<Real> softmax(const ViewOf<Real>& scores) {
    MatrixOf<Real> weights = scores;
    for (auto row : weights.rowwise()) {
        const Real top = row.maxCoeff();
        if (top == -std::numeric_limits<Real>::infinity()) {
            row.setZero();
            continue;
        }
        row.array() -= top; // Changes no weight, and exp can't overflow.
        row = row.unaryExpr([](Real x) { return std::exp(x); });
        row /= row.sum();
    }
    return weights;
}

// Raising score j raises its own weight by wⱼ, and takes wᵢwⱼ from every weight i, its own included, since
// they sum to 1. So dsⱼ = wⱼ (dwⱼ − Σᵢ wᵢ dwᵢ): a key gains as far as it does better than the average.
Matrix softmaxBackward(const View& weights, const View& dWeights) {
    const Eigen::VectorXf average = weights.cwiseProduct(dWeights).rowwise().sum();
    return weights.cwiseProduct(dWeights.colwise() - average);
}

template <class Real>
MatrixOf<Real> blend(const ViewOf<Real>& weights, const ViewOf<Real>& V) {
    return kernels::product(weights, V);
}

// Output t is Σⱼ wₜⱼvⱼ, which moves with wₜⱼ by vⱼ, and with vⱼ by wₜⱼ.
BlendGradients blendBackward(const View& weights, const View& V, const View& dOutput) {
    return {.weights = kernels::productWithTranspose(dOutput, V),
            .V = linear(Matrix(weights.transpose()), dOutput)};
}

template <class Real>
Attended<Real> attention(const ViewOf<Real>& Q, const ViewOf<Real>& K, const ViewOf<Real>& V,
                         AttentionOptions options) {
    MatrixOf<Real> scores = dotProducts<Real>(Q, K);
    if (options.scaled)
        scores *= static_cast<Real>(attentionScale(K.cols()));
    if (options.causal)
        scores = masked<Real>(scores, causalMask(Q.rows(), K.rows()));
    const MatrixOf<Real> weights = softmax<Real>(scores);
    return {scores, weights, blend<Real>(weights, V)};
}

// The same steps, last first.
AttentionGradients attentionBackward(const View& Q, const View& K, const View& V, const View& weights,
                                     float scale, const View& dOutput) {
    const BlendGradients dBlend = blendBackward(weights, V, dOutput);
    const Matrix dProducts = scale * softmaxBackward(weights, dBlend.weights);
    const DotProductGradients d = dotProductsBackward(Q, K, dProducts);
    return {.Q = d.Q, .K = d.K, .V = dBlend.V};
}

template <class Real>
MultiHead<Real> multiHeadAttention(const ViewOf<Real>& Q, const ViewOf<Real>& K, const ViewOf<Real>& V,
                                   int heads, AttentionOptions options) {
    MultiHead<Real> result{{}, MatrixOf<Real>(Q.rows(), V.cols())};
    for (int h = 0; h < heads; ++h) {
        result.heads.push_back(attention<Real>(headColumns(Q, h, heads), headColumns(K, h, heads),
                                               headColumns(V, h, heads), options));
        headColumns(result.joined, h, heads) = result.heads.back().output;
    }
    return result;
}

#define ATTNLAB_INSTANTIATE(Real)                                                                            \
    using Real##View = const ViewOf<Real>&;                                                                  \
    template MatrixOf<Real> dotProducts<Real>(Real##View, Real##View);                                       \
    template MatrixOf<Real> masked<Real>(Real##View, const Mask&);                                           \
    template MatrixOf<Real> softmax<Real>(Real##View);                                                       \
    template MatrixOf<Real> blend<Real>(Real##View, Real##View);                                             \
    template Attended<Real> attention<Real>(Real##View, Real##View, Real##View, AttentionOptions);           \
    template MultiHead<Real> multiHeadAttention<Real>(Real##View, Real##View, Real##View, int,               \
                                                      AttentionOptions);
ATTNLAB_INSTANTIATE(float)
ATTNLAB_INSTANTIATE(double)

} // namespace attnlab
