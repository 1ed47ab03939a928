#include "core/formats/imported/checks.h"

#include <cmath>

namespace attnlab {
namespace {

/// The mildest mask in use is −10,000, added to a score and perhaps rounded to bfloat16.
constexpr float mildestMask = -9000;

bool carriesNothing(float number) {
    return number == 0 || !(number > mildestMask);
}

} // namespace

void recognise(ImportedStack& stack) {
    constexpr double mostReadWhole = 1 << 22;
    constexpr int sampledRows = 8;
    const AttentionAxes& axes = stack.axes;
    const bool small =
        1.0 * axes.layers.size * axes.heads.size * axes.queries.size * axes.keys.size <= mostReadWhole;
    bool looksAhead = false;
    bool looksBack = false;
    bool blocked = false;
    for (int place = 0; place < axes.heads.size * (small ? axes.layers.size : 1); ++place) {
        const Head head{.layer = place / axes.heads.size, .head = place % axes.heads.size};
        const Matrix numbers = stack.read(*stack.weights, head, small ? axes.queries.size : sampledRows);
        for (Eigen::Index row = 0; row < numbers.rows(); ++row) {
            for (Eigen::Index column = 0; column < numbers.cols(); ++column) {
                const float number = numbers(row, column);
                stack.mayBeScores |= number < 0;
                looksAhead |= column > row && !carriesNothing(number);
                looksBack |= column < row && !carriesNothing(number);
                blocked |= column > row && !std::isnan(number);
            }
        }
    }
    stack.causal = stack.labels.queries == stack.labels.keys && blocked && looksBack && !looksAhead;
}

bool isLowerTriangle(const Matrix& weights) {
    for (Eigen::Index row = 0; row < std::min(weights.rows(), weights.cols()); ++row)
        if ((weights.row(row).tail(weights.cols() - row - 1).array().abs() > 0).any())
            return false;
    return weights.rows() == weights.cols();
}

std::optional<float> finiteMaskIn(const Matrix& scores) {
    // Below −10⁴, float16's lowest, −10⁹ and float32's lowest. Some models' real scores pass the first.
    for (const float cut : {mildestMask, -6e4F, -9e8F, -1e30F}) {
        float mask = -INFINITY;
        float rest = -1;
        for (const float score : std::span(scores.data(), static_cast<std::size_t>(scores.size()))) {
            if (score <= cut)
                mask = std::max(mask, score);
            else if (std::isfinite(score))
                rest = std::max(rest, std::abs(score));
        }
        if (mask == -INFINITY)
            break;
        if (rest >= 0 && 10 * rest < -mask)
            return mask;
    }
    return std::nullopt;
}

void WeightsTally::add(const Matrix& weights) {
    constexpr double rounding = 0.02; // Tables are often rounded to two places.
    std::vector<double> columns(static_cast<std::size_t>(weights.cols()));
    for (Eigen::Index row = 0; row < weights.rows(); ++row) {
        const float* numbers = weights.row(row).data();
        double sum = 0;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            missing += std::isnan(numbers[column]) ? 1 : 0;
            negative += numbers[column] < 0 ? 1 : 0;
            sum += numbers[column];
            columns[column] += numbers[column];
        }
        ++rows;
        rowsOff += std::abs(sum - 1) > rounding ? 1 : 0;
        furthestSum = std::abs(sum - 1) > std::abs(furthestSum - 1) ? sum : furthestSum;
    }
    for (const double sum : columns)
        columnsOff += std::abs(sum - 1) <= rounding ? 0 : 1;
}

} // namespace attnlab
