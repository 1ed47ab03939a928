#pragma once

#include "core/training/symbol_tokenizer.h"
#include "core/training/trainer.h"
#include "tests/core/model_support.h"

namespace attnlab::test {

/// ‖a − b‖ / ‖b‖
inline double relativeGap(const Matrix& a, const Matrix& b) {
    REQUIRE(a.rows() == b.rows());
    REQUIRE(a.cols() == b.cols());
    return a == b ? 0 : (a - b).norm() / b.norm();
}

/// How `loss` changes with each number of x, which it reads: by moving that number a little each way.
template <class Numbers>
Matrix slopesOf(Numbers& x, const std::function<double()>& loss) {
    Matrix slopes(x.rows(), x.cols());
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const float middle = x(i);
        const float high = x(i) = middle + 0.004F;
        const double above = loss();
        const float low = x(i) = middle - 0.004F;
        slopes(i) = static_cast<float>((above - loss()) / (high - low));
        x(i) = middle;
    }
    return slopes;
}

/// Finite differences of floats are no closer than this.
constexpr double slopeTolerance = 1e-3;

/// A loss whose gradient at y is dy.
inline double lossWith(const Matrix& dy, const Matrix& y) {
    return dy.cast<double>().cwiseProduct(y.cast<double>()).sum();
}

/// With no examples. The start and end tokens are the bundled models'.
inline Dataset datasetOf(int vocabulary, int maxTokens, bool pairs) {
    const auto tokenizer = std::make_shared<SymbolTokenizer>(std::string(vocabulary - 2, 'x'));
    return {.name = "test",
            .vocabulary = {.source = tokenizer, .target = tokenizer, .start = 1, .ends = {2}},
            .pairs = pairs,
            .maxTokens = maxTokens};
}

inline Trainer trained(Trainer trainer) {
    while (!trainer.finished())
        trainer.step();
    return trainer;
}

inline bool sameWeights(const Trainer& a, const Trainer& b) {
    return std::ranges::equal(a.parameters(), b.parameters(), {}, &Parameter::value, &Parameter::value);
}

} // namespace attnlab::test
