#pragma once

#include "core/math/matrix.h"

#include <vector>

namespace attnlab {

/// A function at one place α on a path from 0 to 1.
struct PathPoint {
    double alpha = 0;
    double value = 0;
    Vector slopes; ///< The parts of d value / dα, which sum to it.
};

/// Integrates each part of a function's slope by Simpson's rule. Together the integrals must make up the
/// function's rise, on every stretch of the path, so it takes new points where they miss that by most.
class PathIntegral {
public:
    /// Where the next point is to be measured.
    double nextAlpha() const;
    void add(PathPoint point);

    /// Those that count so far, by α: first three, and then two more at a time.
    const std::vector<PathPoint>& points() const { return points_; }
    /// Whether there are points enough for the rest.
    bool hasEstimate() const { return !points_.empty(); }
    /// What each point's slopes count for. They sum to 1.
    std::vector<double> weights() const;
    Vector integrals() const;
    double rise() const { return points_.back().value - points_.front().value; }
    /// By how much the integrals miss the rise, stretch by stretch, so that no two gaps cancel.
    double error() const;
    /// As a share of the rise, or of the largest integral if that is more.
    double relativeError() const;

private:
    /// Of the stretch of three points that starts at `first`.
    double gapFrom(std::size_t first) const;

    std::vector<PathPoint> points_;
    std::vector<PathPoint> waiting_; ///< For the rest of their stretch.
};

} // namespace attnlab
