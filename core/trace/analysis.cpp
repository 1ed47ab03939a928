#include "core/trace/analysis.h"

#include "core/math/kernels.h"
#include "core/math/kernels/simd/routines.h"
#include "core/trace/head_sums.h"

#include <cmath>

namespace attnlab {
namespace {

constexpr double printedRounding = 0.02;

Matrix finitePart(const Matrix& values) {
    return values.array().isFinite().select(values, 0.0F);
}

/// Each row's mean over the heads where it is complete.
Matrix meanOfCompleteRows(const Trace& trace, std::span<const Head> heads, const StopRequested& stop,
                          std::vector<Head>* incomplete) {
    Matrix sum;
    Eigen::ArrayXf counts;
    for (const Head head : heads) {
        throwIfStopped(stop);
        const Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
        if (head == heads.front()) {
            sum.setZero(weights.rows(), weights.cols());
            counts.setZero(weights.rows());
        }
        if (std::isfinite(weights.sum())) {
            sum += weights;
            counts += 1;
            continue;
        }
        for (Eigen::Index row = 0; row < weights.rows(); ++row) {
            if (isComplete(weights.row(row))) {
                sum.row(row) += finitePart(weights.row(row));
                ++counts(row);
            } else if (incomplete != nullptr && (incomplete->empty() || incomplete->back() != head)) {
                incomplete->push_back(head);
            }
        }
    }
    for (Eigen::Index row = 0; row < sum.rows(); ++row)
        sum.row(row) /= counts(row) > 0 ? counts(row) : NAN;
    return sum;
}

/// A product in which a missing row of `reach` spoils only the rows that give it some weight.
Matrix reachAfter(const Matrix& step, const Matrix& reach) {
    Matrix next = kernels::product(finitePart(step), finitePart(reach));
    const Eigen::Array<bool, 1, Eigen::Dynamic> missing = reach.col(0).array().isNaN().transpose();
    for (Eigen::Index row = 0; row < next.rows(); ++row)
        if (std::isnan(step(row, 0)) || (missing && step.row(row).array() != 0).any())
            next.row(row).setConstant(NAN);
    return next;
}

} // namespace

std::vector<Head> headsOf(const Trace& trace, Kind kind) {
    std::vector<Head> heads;
    for (int layer = 0; layer < trace.layers(kind); ++layer)
        for (int head = 0; head < trace.heads(kind); ++head)
            heads.push_back({kind, layer, head});
    return heads;
}

bool hasNegative(const Matrix& values) {
    return kernels::routines().summary(values.data(), values.size()).least < 0;
}

bool sumsToOne(const Vector& row) {
    return !(row.array() < 0).any() &&
           std::abs(row.array().isNaN().select(0.0F, row).sum() - 1) <= printedRounding;
}

bool isComplete(const Vector& row) {
    return std::isfinite(row.sum()) || sumsToOne(row);
}

void HeadSums::Mean::add(double value) {
    if (std::isfinite(value)) {
        sum += value;
        ++count;
    }
}

double HeadSums::Mean::value() const {
    return count > 0 ? sum / count : NAN;
}

void HeadSums::add(const View& weights, int firstRow) {
    for (int query = firstRow; const auto row : weights.rowwise()) {
        const auto [sum, least, most] = kernels::routines().summary(row.data(), row.size());
        if (std::isfinite(sum) ? sum > 0 && least >= 0 : sumsToOne(row)) {
            const double raw = kernels::routines().entropy(row.data(), row.size());
            nats_.add(std::abs(sum - 1) > printedRounding ? raw / sum + std::log(sum) : raw);
        }
        const auto on = [&](int key) { return key >= 0 && key < row.size() ? row(key) : NAN; };
        previousToken_.add(on(query - 1));
        self_.add(on(query));
        firstToken_.add(on(0));
        ++query;
        ++rows_;
    }
}

HeadSums& HeadSums::operator+=(const HeadSums& other) {
    rows_ += other.rows_;
    for (const auto mean :
         {&HeadSums::nats_, &HeadSums::previousToken_, &HeadSums::self_, &HeadSums::firstToken_}) {
        (this->*mean).sum += (other.*mean).sum;
        (this->*mean).count += (other.*mean).count;
    }
    return *this;
}

HeadStatistics HeadSums::statistics() const {
    return {.entropy = nats_.count > 0 ? std::max(0.0, nats_.value() / std::log(2.0)) : NAN,
            .previousToken = rows_ > 1 ? previousToken_.value() : 0,
            .self = self_.value(),
            .firstToken = firstToken_.value()};
}

HeadStatistics headStatistics(const Matrix& weights) {
    if (weights.size() == 0)
        return {};
    HeadSums sums;
    sums.add(weights);
    return sums.statistics();
}

Matrix meanWeights(const Trace& trace, std::span<const Head> heads, const StopRequested& stop) {
    if (heads.empty())
        throw Error("A mean needs at least one head.");
    Matrix sum = trace.matrix(siteOf(heads.front(), Stage::Weights));
    for (const Head head : heads.subspan(1)) {
        throwIfStopped(stop);
        const Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
        if (weights.rows() != sum.rows() || weights.cols() != sum.cols())
            throw Error("Heads of %1 × %2 and of %3 × %4 have no mean.", sum.rows(), sum.cols(),
                        weights.rows(), weights.cols());
        sum += weights;
    }
    return sum / static_cast<float>(heads.size());
}

Matrix rollout(const Trace& trace, Kind kind, int lastLayer, const StopRequested& stop,
               std::vector<Head>* incomplete) {
    trace.require({kind, Stage::Weights, lastLayer});
    const std::vector<Head> heads = headsOf(trace, kind);
    Matrix reach;
    for (int layer = 0; layer <= lastLayer; ++layer) {
        const auto ofLayer = std::span(heads).subspan(layer * trace.heads(kind), trace.heads(kind));
        Matrix step = meanOfCompleteRows(trace, ofLayer, stop, incomplete) / 2;
        if (kind == Kind::Cross || step.rows() != step.cols())
            throw Error("Rollout needs self-attention, where the queries and the keys are the same tokens.");
        step.diagonal().array() += 0.5F;
        reach = layer == 0 ? step : reachAfter(step, reach);
    }
    return reach;
}

} // namespace attnlab
