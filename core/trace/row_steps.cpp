#include "core/trace/row_steps.h"

#include "core/math/attention.h"
#include "core/math/kernels/threads.h"

namespace attnlab {

Matrix normalise(const Matrix& x, const Norm& norm) {
    Vector gain = norm.gain.vector();
    if (norm.gainFromOne)
        gain.array() += 1;
    const Eigen::Map<const Matrix> vectors(x.data(), x.size() / gain.size(), gain.size());
    Matrix y = norm.shift ? layerNorm(vectors, gain, norm.shift.vector(), norm.epsilon)
                          : rmsNorm(vectors, gain, norm.epsilon);
    y.resize(x.rows(), x.cols()); // Which keeps the numbers, since there are as many.
    return y;
}

Matrix attendByRule(const Tape& tape, Head layer, const Matrix& Q, const Matrix& K, const Matrix& V,
                    int firstRow) {
    const int heads = tape.heads;
    const int keyHeads = tape.keyHeads;
    Matrix outputs(Q.rows(), V.cols() / keyHeads * heads);
    const auto attendWith = [&](int h) {
        const HeadAttention head = tape.attentionOf({layer.kind, layer.layer, h}, firstRow);
        const int keyHead = h / (heads / keyHeads);
        const auto values = headColumns(V, keyHead, keyHeads);
        head.weighInBands(headColumns(Q, h, heads), headColumns(K, keyHead, keyHeads),
                          [&](int top, const Matrix& weights) {
                              headColumns(outputs, h, heads).middleRows(top, weights.rows()) =
                                  blend(weights, values.topRows(weights.cols()));
                          });
    };
    // Two products, and reading a key or a value takes as long as a few multiply-adds.
    const auto products = static_cast<double>(2 * (Q.rows() + 5) * outputs.cols() * K.rows());
    constexpr double settingUpAHead = 6e4;
    kernels::inParallel(heads, attendWith, products + heads * settingUpAHead);
    return outputs;
}

Matrix pooledForClasses(const Matrix& rows, bool withMean) {
    Matrix pooled(1, rows.cols() * (withMean ? 2 : 1));
    pooled.leftCols(rows.cols()) = rows.topRows(1);
    if (withMean)
        pooled.rightCols(rows.cols()) = rows.bottomRows(rows.rows() - 1).colwise().mean();
    return pooled;
}

} // namespace attnlab
