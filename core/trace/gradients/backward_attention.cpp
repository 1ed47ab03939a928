#include "core/math/attention.h"
#include "core/math/kernels.h"
#include "core/math/kernels/threads.h"
#include "core/trace/gradients/backward_pass.h"

namespace attnlab {
namespace {

/// What the mask wrote there depends on nothing.
void stopAtMask(const HeadAttention& head, Stage stage, Matrix& gradient) {
    if (!head.hidesKeys(stage))
        return;
    for (int row = 0; row < gradient.rows(); ++row) {
        gradient.row(row).head(head.firstSeen(row)).setZero();
        gradient.row(row).tail(gradient.cols() - row - 1).setZero();
    }
}

} // namespace

void BackwardPass::backThroughAttention(Kind kind, int layer, const Matrix& dOutputs) {
    const Site queries{kind, Stage::Query, layer};
    const Site keys{kind, Stage::Key, layer};
    const Site values{kind, Stage::Value, layer};
    const int heads = tape_.heads;
    const int keyHeads = tape_.keyHeads;
    const Matrix& allQ = (*this)[queries];
    const Matrix& allK = (*this)[keys];
    const Matrix& allV = (*this)[values];
    Matrix dQ = zerosLike(queries);
    Matrix dK = zerosLike(keys);
    Matrix dV = zerosLike(values);

    // Heads that share their keys and values add to the same gradients, so they take turns.
    const auto backThroughGroup = [&](int group) {
        const auto K = headColumns(allK, group, keyHeads);
        const auto V = headColumns(allV, group, keyHeads);
        for (int h = group * heads / keyHeads; h < (group + 1) * heads / keyHeads; ++h) {
            const HeadAttention head = tape_.attentionOf({kind, layer, h});
            const auto Q = headColumns(allQ, h, heads);
            const Matrix scores = head.scores(head.products(Q, K));
            BlendGradients dBlend = blendBackward(head.weights(scores), V, headColumns(dOutputs, h, heads));
            const DotProductGradients d =
                dotProductsBackward(Q, K, backToProducts(head, scores, std::move(dBlend.weights)));
            headColumns(dQ, h, heads) = d.Q;
            headColumns(dK, group, keyHeads) += d.K;
            headColumns(dV, group, keyHeads) += dBlend.V;
        }
    };
    kernels::inParallel(keyHeads, backThroughGroup, 4.0 * static_cast<double>(dOutputs.size() * dK.rows()));
    add(queries, std::move(dQ));
    add(keys, std::move(dK));
    add(values, std::move(dV));
}

// HeadAttention's weights(), scores() and products(), each from its last line to its first.
Matrix BackwardPass::backToProducts(const HeadAttention& head, Matrix scores, Matrix dWeights) {
    const auto rows = static_cast<int>(scores.rows());
    const auto keys = static_cast<int>(scores.cols());
    const auto backThroughEdits = [&](Stage stage, Matrix& gradient) {
        report(siteOf(head.head, stage), gradient);
        stopAtMask(head, stage, gradient);
        backThroughPatches(head.patchesOf(stage), gradient);
    };

    backThroughEdits(Stage::Weights, dWeights);
    for (int row = 0; row < rows; ++row)
        if (head.forcedWeights(row, keys))
            dWeights.row(row).setZero();
    kernels::softmaxInPlace(scores);
    Matrix dScores = softmaxBackward(scores, dWeights);

    backThroughEdits(Stage::Scores, dScores);
    for (const ForcedScore& forced : head.whatIf.scores)
        if (forced.head == head.head && forced.row >= 0 && forced.row < rows && forced.column >= 0 &&
            forced.column < keys)
            dScores(forced.row, forced.column) = 0;
    report(siteOf(head.head, Stage::PositionBias), dScores);
    Matrix dProducts = head.scale() * dScores;

    backThroughEdits(Stage::Products, dProducts);
    return dProducts;
}

} // namespace attnlab
