#include "core/model/attribution/path_integral.h"

#include <algorithm>
#include <cmath>

namespace attnlab {

double PathIntegral::nextAlpha() const {
    if (points_.empty())
        return 0.5 * static_cast<double>(waiting_.size());
    // A wide stretch can meet its rise by luck, so those are halved first.
    constexpr double widest = 1.0 / 8;
    const auto urgency = [&](std::size_t first) {
        const double width = points_[first + 2].alpha - points_[first].alpha;
        return std::pair(std::max(width, widest), std::abs(gapFrom(first)));
    };
    std::size_t worst = 0;
    for (std::size_t first = 2; first + 2 < points_.size(); first += 2)
        if (urgency(first) > urgency(worst))
            worst = first;
    const std::size_t before = worst + waiting_.size();
    return (points_[before].alpha + points_[before + 1].alpha) / 2;
}

void PathIntegral::add(PathPoint point) {
    waiting_.push_back(std::move(point));
    if (waiting_.size() < (points_.empty() ? 3U : 2U))
        return;
    for (PathPoint& ready : waiting_) {
        const auto place = std::ranges::upper_bound(points_, ready.alpha, {}, &PathPoint::alpha);
        points_.insert(place, std::move(ready));
    }
    waiting_.clear();
}

std::vector<double> PathIntegral::weights() const {
    std::vector<double> weights(points_.size());
    for (std::size_t first = 0; first + 2 < points_.size(); first += 2) {
        const double sixth = (points_[first + 2].alpha - points_[first].alpha) / 6;
        weights[first] += sixth;
        weights[first + 1] += 4 * sixth;
        weights[first + 2] += sixth;
    }
    return weights;
}

Vector PathIntegral::integrals() const {
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(points_.front().slopes.size());
    for (std::size_t i = 0; const double weight : weights())
        sum += weight * points_[i++].slopes.cast<double>();
    return sum.cast<float>();
}

double PathIntegral::error() const {
    double total = 0;
    for (std::size_t first = 0; first + 2 < points_.size(); first += 2)
        total += std::abs(gapFrom(first));
    return total;
}

double PathIntegral::relativeError() const {
    const double total = error();
    return total == 0 ? 0 : total / std::max<double>(std::abs(rise()), integrals().cwiseAbs().maxCoeff());
}

double PathIntegral::gapFrom(std::size_t first) const {
    const PathPoint& a = points_[first];
    const PathPoint& middle = points_[first + 1];
    const PathPoint& b = points_[first + 2];
    return (b.alpha - a.alpha) / 6 * (a.slopes.sum() + 4.0 * middle.slopes.sum() + b.slopes.sum()) -
           (b.value - a.value);
}

} // namespace attnlab
