#include "core/math/positions.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace attnlab {
namespace {

void checkPositionTable(int length, int width) {
    constexpr long long most = 1 << 24;
    if (length < 1 || width < 1)
        throw Error("A table of positions needs a length and a width of at least 1, not %1 and %2.", length,
                    width);
    if (static_cast<long long>(length) * width > most)
        throw Error("A table of %1 × %2 positions has more than the %3 numbers allowed.", length, width,
                    most);
}

/// One column of the table.
struct Wave {
    double speed;
    bool isSine;
};

Wave waveOf(int column, int width, double base, SinusoidLayout layout) {
    if (layout == SinusoidLayout::Interleaved)
        return {angularSpeed(column / 2, width, base), column % 2 == 0};
    if (layout == SinusoidLayout::ColumnSlip)
        return {angularSpeed(column, width, base), column % 2 == 0};
    const int sines = (width + 1) / 2;
    const int span = layout == SinusoidLayout::Tensor2Tensor ? 2 * std::max(sines - 1, 1) : width;
    return {angularSpeed(column % sines, span, base), column < sines};
}

} // namespace

double angularSpeed(int pair, int width, double base) {
    return 1 / std::pow(base, 2.0 * pair / width);
}

PreciseMatrix sinusoidalPositions(int length, int width, double base, SinusoidLayout layout) {
    checkPositionTable(length, width);
    PreciseMatrix PE(length, width);
    for (int c = 0; c < width; ++c) {
        const Wave wave = waveOf(c, width, base, layout);
        for (int t = 0; t < length; ++t)
            PE(t, c) = wave.isSine ? std::sin(wave.speed * t) : std::cos(wave.speed * t);
    }
    if (!(base > 0) || !std::isfinite(base) || !PE.allFinite())
        throw Error("The base of the sinusoids must be a positive number such as 10000, not %1.", base);
    return PE;
}

PreciseMatrix fractionPositions(int length, int width) {
    return (countingPositions(length, width).array() - 1) / std::max(length - 1, 1);
}

PreciseMatrix countingPositions(int length, int width) {
    checkPositionTable(length, width);
    PreciseMatrix table(length, width);
    for (int t = 0; t < length; ++t)
        table.row(t).setConstant(t + 1);
    return table;
}

PreciseMatrix distances(const ViewOf<double>& X) {
    PreciseMatrix apart(X.rows(), X.rows());
    for (int i = 0; i < X.rows(); ++i)
        for (int j = 0; j < X.rows(); ++j)
            apart(i, j) = (X.row(i) - X.row(j)).norm();
    return apart;
}

std::vector<double> rotarySpeeds(int width, double base) {
    std::vector<double> speeds(width / 2);
    for (int i = 0; i < width / 2; ++i)
        speeds[i] = angularSpeed(i, width, base);
    return speeds;
}

Matrix rotate(const View& X, std::span<const double> speeds, int firstPosition, int headWidth) {
    const auto pairs = static_cast<int>(speeds.size());
    Matrix turned = X;
    for (int t = 0; t < X.rows(); ++t) {
        for (int i = 0; i < pairs; ++i) {
            const double angle = speeds[i] * (firstPosition + t);
            const auto cos = static_cast<float>(std::cos(angle));
            const auto sin = static_cast<float>(std::sin(angle));
            for (int c = i; c + pairs < X.cols(); c += std::max(headWidth, 2 * pairs)) {
                turned(t, c) = X(t, c) * cos - X(t, c + pairs) * sin;
                turned(t, c + pairs) = X(t, c + pairs) * cos + X(t, c) * sin;
            }
        }
    }
    return turned;
}

// A turn is a linear map whose transpose is the turn back.
Matrix rotateBackward(const View& dTurned, std::span<const double> speeds, int firstPosition, int headWidth) {
    std::vector<double> back(speeds.size());
    std::ranges::transform(speeds, back.begin(), std::negate());
    return rotate(dTurned, back, firstPosition, headWidth);
}

int offsetBucket(int offset, int buckets, int maxDistance, bool bothWays) {
    const int eachWay = bothWays ? buckets / 2 : buckets;
    const int first = bothWays && offset > 0 ? eachWay : 0;
    const int distance = bothWays ? std::abs(offset) : std::max(-offset, 0);
    const int exact = eachWay / 2;
    if (distance < exact)
        return first + distance;
    // In float, as T5 was trained: some offsets fall exactly on a border between buckets.
    const float share = std::log(static_cast<float>(distance) / static_cast<float>(exact)) /
                        static_cast<float>(std::log(static_cast<double>(maxDistance) / exact));
    return first +
           std::min(exact + static_cast<int>(share * static_cast<float>(eachWay - exact)), eachWay - 1);
}

} // namespace attnlab
