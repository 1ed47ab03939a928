#pragma once

// Attention(Q, K, V) = softmax(QKᵀ / √dₖ) V, for n queries and m keys: first each step, then the whole.
// The backward steps take the gradient of a result, dy, and return those of its inputs, as in layers.h.

#include "core/math/matrix.h"

#include <vector>

namespace attnlab {

/// True where a query (row) may see a key (column).
using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// QKᵀ: n × dₖ, m × dₖ → n × m.
template <class Real = float>
MatrixOf<Real> dotProducts(const ViewOf<Real>& Q, const ViewOf<Real>& K);

struct DotProductGradients {
    Matrix Q, K;
};
DotProductGradients dotProductsBackward(const View& Q, const View& K, const View& dProducts);

/// 1 / √dₖ, which keeps the scores' spread from growing with dₖ.
double attentionScale(Eigen::Index keyWidth);

/// Query t, which stands at firstPosition + t, sees the keys up to its own position.
Mask causalMask(int queries, int keys, int firstPosition = 0);

/// Every query sees the first `length` keys; the rest are padding. Masks combine with &&.
Mask paddingMask(int queries, int keys, int length);

/// The scores, with −∞ where the mask hides them.
template <class Real = float>
MatrixOf<Real> masked(const ViewOf<Real>& scores, const Mask& mask);

/// exp(xⱼ) / Σ exp(x) along each row. A row that is all −∞ gives zeros.
template <class Real = float>
MatrixOf<Real> softmax(const ViewOf<Real>& scores);
/// dScores, from what softmax gave. A masked score has no weight, and so gets no gradient.
Matrix softmaxBackward(const View& weights, const View& dWeights);

/// weights · V, a blend of the values for each query: n × m, m × dᵥ → n × dᵥ.
template <class Real = float>
MatrixOf<Real> blend(const ViewOf<Real>& weights, const ViewOf<Real>& V);

struct BlendGradients {
    Matrix weights, V;
};
BlendGradients blendBackward(const View& weights, const View& V, const View& dOutput);

struct AttentionOptions {
    bool scaled = true;
    bool causal = false;
};

template <class Real = float>
struct Attended {
    MatrixOf<Real> scores;  ///< n × m: what goes into softmax.
    MatrixOf<Real> weights; ///< n × m.
    MatrixOf<Real> output;  ///< n × dᵥ.
};

/// Scaled dot-product attention.
template <class Real = float>
Attended<Real> attention(const ViewOf<Real>& Q, const ViewOf<Real>& K, const ViewOf<Real>& V,
                         AttentionOptions options = {});

struct AttentionGradients {
    Matrix Q, K, V;
};
/// `weights` are those of the way forward, and `scale` is what QKᵀ was multiplied by.
AttentionGradients attentionBackward(const View& Q, const View& K, const View& V, const View& weights,
                                     float scale, const View& dOutput);

/// One head's share of the columns: n × d → n × d/heads.
template <class Derived>
auto headColumns(Derived& X, int head, int heads) {
    const Eigen::Index width = X.cols() / heads;
    return X.middleCols(head * width, width);
}

template <class Real = float>
struct MultiHead {
    std::vector<Attended<Real>> heads;
    MatrixOf<Real> joined; ///< Concat(head₁, …, headₕ), ready to be multiplied by Wᴼ.
};

/// Each head attends with its own columns of Q, K and V.
template <class Real = float>
MultiHead<Real> multiHeadAttention(const ViewOf<Real>& Q, const ViewOf<Real>& K, const ViewOf<Real>& V,
                                   int heads, AttentionOptions options = {});

} // namespace attnlab
