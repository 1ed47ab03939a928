#include "ui/lessons/common/numbers.h"

#include <cmath>
#include <numeric>

namespace attnlab::lessons {

int largestAt(const Vector& values) {
    int index = 0;
    values.maxCoeff(&index);
    return index;
}

std::vector<int> ranked(const Vector& scores) {
    std::vector<int> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    const float* values = scores.data();
    std::ranges::stable_sort(order, [values](int a, int b) { return values[a] > values[b]; });
    return order;
}

std::vector<int> idsOf(const std::vector<Token>& tokens, std::size_t most) {
    std::vector<int> ids;
    for (std::size_t i = 0; i < std::min(most, tokens.size()); ++i)
        ids.push_back(tokens[i].id);
    return ids;
}

Table probabilityTable(const std::vector<Candidate>& candidates) {
    Table table{Matrix(candidates.size(), 1), {}, {i18n("probability")}};
    for (const Candidate& candidate : candidates) {
        table.values(table.rowLabels.size(), 0) = candidate.probability;
        table.rowLabels << labelOf(candidate.token);
    }
    return table;
}

ColourScale sharedScale(const std::vector<Matrix>& matrices) {
    Vector all;
    for (const Matrix& matrix : matrices) {
        all.conservativeResize(all.size() + matrix.size());
        all.tail(matrix.size()) = Eigen::Map<const Vector>(matrix.data(), matrix.size());
    }
    return ColourScale::signedFor(all);
}

ColourScale weightScaleUpTo(double largest) {
    return {.high = std::clamp(std::ceil(10 * largest) / 10, 0.1, 1.0)};
}

QString plainNumber(double value) {
    const double hundredths = std::round(100 * value);
    return formatNumber(value, std::fmod(hundredths, 100) == 0 || std::abs(value) >= 100 ? 0
                               : std::fmod(hundredths, 10) == 0                          ? 1
                                                                                         : 2);
}

QString factorText(double value) {
    return value < 0 ? '(' + plainNumber(value) + ')' : plainNumber(value);
}

} // namespace attnlab::lessons
