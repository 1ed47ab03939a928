#pragma once

// Ways to tell a model where each token stands.

#include "core/math/matrix.h"

#include <span>
#include <vector>

namespace attnlab {

enum class SinusoidLayout {
    Interleaved,      ///< The paper's: columns 2i and 2i + 1 are sin and cos of ωᵢt.
    SinesThenCosines, ///< The same columns, sines first.
    /// tensor2tensor's: sines first, and speeds that fall all the way to 1/base.
    Tensor2Tensor,
    /// A slip common in tutorials: the column c stands in for i, so a sine and its cosine drift apart.
    ColumnSlip,
};

/// ωᵢ = 1 / base^(2i/d), where i counts pairs of columns.
double angularSpeed(int pair, int width, double base = 10000);

/// PE(t, 2i) = sin(ωᵢt), PE(t, 2i + 1) = cos(ωᵢt): length × width. An odd width ends with a sine.
/// Throws an Error unless the sizes and the base are positive, with at most 2²⁴ numbers.
PreciseMatrix sinusoidalPositions(int length, int width, double base = 10000,
                                  SinusoidLayout layout = SinusoidLayout::Interleaved);

/// t / (length − 1) in every column: the step depends on the sentence's length.
PreciseMatrix fractionPositions(int length, int width = 1);

/// 1, 2, … length in every column: the values grow without bound.
PreciseMatrix countingPositions(int length, int width = 1);

/// The Euclidean distance between every two rows: n × d → n × n.
PreciseMatrix distances(const ViewOf<double>& X);

/// The ωᵢ of rotary positions, one for each of a head's width / 2 pairs.
std::vector<double> rotarySpeeds(int width, double base = 10000);

/// Rotary positions: in row t, the pair of columns (i, i + dₖ/2) turns by ωᵢ·(firstPosition + t).
/// n × dₖ → n × dₖ, or the same for several heads side by side. In a head wider than twice the
/// speeds, the first columns turn as a head of that width would, and the rest stay.
Matrix rotate(const View& X, std::span<const double> speeds, int firstPosition = 0, int headWidth = 0);
/// dX, from the gradient of the turned rows.
Matrix rotateBackward(const View& dTurned, std::span<const double> speeds, int firstPosition = 0,
                      int headWidth = 0);

/// T5's positions: the row of a learned table for the offset key − query. Near offsets have a row each
/// and far ones share. A decoder, which looks one way, spends all its rows on earlier keys.
int offsetBucket(int offset, int buckets, int maxDistance, bool bothWays);

} // namespace attnlab
