#include "core/trace/head_attention.h"

#include "core/math/attention.h"
#include "core/math/kernels.h"
#include "core/math/kernels/threads.h"
#include "core/math/positions.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

/// What causalMask hides, and what is before the window, without making the mask.
void replaceHiddenKeys(Matrix& matrix, const HeadAttention& head, float value) {
    const auto keys = static_cast<int>(matrix.cols());
    for (int r = 0; r < matrix.rows(); ++r) {
        matrix.row(r).head(std::min(head.firstSeen(head.firstRow + r), keys)).setConstant(value);
        matrix.row(r).tail(std::max(keys - (head.firstRow + r + 1), 0)).setConstant(value);
    }
}

} // namespace

Matrix HeadAttention::products(const View& Q, const View& K) const {
    Matrix products = dotProducts(Q, K);
    patchesOf(Stage::Products).applyTo(products, firstRow);
    return products;
}

Matrix HeadAttention::positionBias(int rows, int keys) const {
    // Each diagonal is one offset, so every row is a window on the same strip.
    Vector byOffset(rows + keys - 1);
    for (int i = 0; i < byOffset.size(); ++i)
        byOffset(i) = rule.bias->table.at(bucket(firstRow + rows - 1, i), head.head);
    Matrix bias(rows, keys);
    for (int r = 0; r < rows; ++r)
        bias.row(r) = byOffset.segment(rows - 1 - r, keys);
    patchesOf(Stage::PositionBias).applyTo(bias, firstRow);
    return bias;
}

Matrix HeadAttention::scores(Matrix products) const {
    Matrix scores = std::move(products);
    const auto rows = static_cast<int>(scores.rows());
    const auto keys = static_cast<int>(scores.cols());
    scores *= scale();
    if (rule.bias)
        scores += positionBias(rows, keys);
    for (const ForcedScore& forced : whatIf.scores)
        if (forced.head == head && forced.row >= firstRow && forced.row < firstRow + rows &&
            forced.column >= 0 && forced.column < keys)
            scores(forced.row - firstRow, forced.column) = forced.value;
    patchesOf(Stage::Scores).applyTo(scores, firstRow);
    if (hidesKeys(Stage::Scores))
        replaceHiddenKeys(scores, *this, masking() == Masking::Causal ? -INFINITY : 0);
    return scores;
}

Matrix HeadAttention::weights(Matrix scores) const {
    Matrix weights = std::move(scores);
    kernels::softmaxInPlace(weights);
    const auto rows = static_cast<int>(weights.rows());
    const auto keys = static_cast<int>(weights.cols());
    for (int r = 0; r < rows; ++r)
        if (const std::optional<Vector> forced = forcedWeights(firstRow + r, keys))
            weights.row(r) = *forced;
    patchesOf(Stage::Weights).applyTo(weights, firstRow);
    if (hidesKeys(Stage::Weights))
        replaceHiddenKeys(weights, *this, 0);
    return weights;
}

void HeadAttention::weighInBands(const View& Q, const View& K,
                                 const std::function<void(int, const Matrix&)>& take) const {
    constexpr int mostRows = 128; // So that a band stays in the cache.
    const auto queries = static_cast<int>(Q.rows());
    kernels::inParallel((queries + mostRows - 1) / mostRows, [&](int index) {
        const int top = index * mostRows;
        const int rows = std::min(mostRows, queries - top);
        const HeadAttention band{rule, whatIf, head, firstRow + top};
        const Eigen::Index seen =
            masking() == Masking::Causal ? std::min<Eigen::Index>(band.firstRow + rows, K.rows()) : K.rows();
        take(top, band.weights(band.scores(band.products(Q.middleRows(top, rows), K.topRows(seen)))));
    });
}

bool HeadAttention::hidesKeys(Stage stage) const {
    if (stage == Stage::Scores)
        return masking() == Masking::Causal || masking() == Masking::ZeroScore;
    return stage == Stage::Weights &&
           (masking() == Masking::Causal || masking() == Masking::ZeroAfterSoftmax);
}

int HeadAttention::bucket(int row, int column) const {
    return offsetBucket(column - row, rule.bias->table.rows(), rule.bias->maxDistance, !rule.causal);
}

std::optional<float> HeadAttention::forcedScore(int row, int column) const {
    std::optional<float> value;
    for (const ForcedScore& forced : whatIf.scores)
        if (forced.head == head && forced.row == row && forced.column == column)
            value = forced.value;
    return value;
}

std::optional<Vector> HeadAttention::forcedWeights(int row, int keys) const {
    const int first = hidesKeys(Stage::Weights) ? firstSeen(row) : 0;
    const int end = hidesKeys(Stage::Weights) ? std::min(row + 1, keys) : keys;
    std::optional<Vector> weights;
    for (const ForcedWeights& forced : whatIf.weights) {
        const int column = forced.column.value_or(first);
        if (forced.head != head || forced.row.value_or(row) != row || column < first || column >= end)
            continue;
        const int count = forced.column ? 1 : end - first;
        weights = Vector::Zero(keys);
        weights->segment(column, count).setConstant(1.0F / static_cast<float>(count));
    }
    return weights;
}

} // namespace attnlab
