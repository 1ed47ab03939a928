#include "core/trace/head_attention.h"

#include "core/math/attention.h"
#include "core/math/positions.h"

#include <algorithm>

namespace attnlab {

Matrix HeadAttention::positionBias(int rows, int keys) const {
    if (withoutPositions())
        return Matrix::Zero(rows, keys);
    // Each diagonal is one offset, so every row is a window on the same strip.
    Vector byOffset(rows + keys - 1);
    for (int i = 0; i < byOffset.size(); ++i)
        byOffset(i) = rule.bias->table.at(bucket(firstRow + rows - 1, i), head.head);
    Matrix bias(rows, keys);
    for (int r = 0; r < rows; ++r)
        bias.row(r) = byOffset.segment(rows - 1 - r, keys);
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
    if (masking() == Masking::Causal)
        return masked(scores, causalMask(rows, keys, firstRow));
    if (masking() == Masking::ZeroScore)
        return causalMask(rows, keys, firstRow).select(scores, 0.0F);
    return scores;
}

Matrix HeadAttention::weights(const Matrix& scores) const {
    Matrix weights = softmax(scores);
    const auto rows = static_cast<int>(scores.rows());
    const auto keys = static_cast<int>(scores.cols());
    if (masking() == Masking::ZeroAfterSoftmax)
        weights = causalMask(rows, keys, firstRow).select(weights, 0.0F);
    for (int r = 0; r < rows; ++r)
        if (const std::optional<Vector> forced = forcedWeights(firstRow + r, keys))
            weights.row(r) = *forced;
    return weights;
}

bool HeadAttention::withoutPositions() const {
    return whatIf.withoutPositions(head.kind);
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
    const bool hidesLater = masking() == Masking::Causal || masking() == Masking::ZeroAfterSoftmax;
    const int visible = hidesLater ? std::min(row + 1, keys) : keys;
    std::optional<Vector> weights;
    for (const ForcedWeights& forced : whatIf.weights) {
        const int column = forced.column.value_or(0);
        if (forced.head != head || forced.row.value_or(row) != row || column < 0 || column >= visible)
            continue;
        const int count = forced.column ? 1 : visible;
        weights = Vector::Zero(keys);
        weights->segment(column, count).setConstant(1.0F / static_cast<float>(count));
    }
    return weights;
}

} // namespace attnlab
