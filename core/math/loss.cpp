#include "core/math/loss.h"

#include "core/math/attention.h"
#include "core/math/embedding.h"

#include <cmath>

namespace attnlab {

// −ln (exp(x[target]) / Σ exp(x)) = ln Σ exp(x) − x[target]
double crossEntropy(const View& logits, std::span<const int> targets) {
    const Matrix right = oneHot(targets, static_cast<int>(logits.cols()));
    double sum = 0;
    for (Eigen::Index t = 0; t < logits.rows(); ++t) {
        const Vector x = logits.row(t).array() - logits.row(t).maxCoeff(); // So that exp can't overflow.
        sum += std::log(x.cast<double>().array().exp().sum()) - x.dot(right.row(t));
    }
    return sum / static_cast<double>(logits.rows());
}

// ln Σ exp(x) moves with each logit by that token's probability, and x[target] moves with its own by 1.
// So the gradient is what was predicted minus what was right.
Matrix crossEntropyBackward(const View& logits, std::span<const int> targets) {
    const Matrix right = oneHot(targets, static_cast<int>(logits.cols()));
    return (softmax(logits) - right) / static_cast<float>(logits.rows());
}

} // namespace attnlab
