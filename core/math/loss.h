#pragma once

// How wrong a prediction is.

#include "core/math/matrix.h"

#include <span>

namespace attnlab {

/// −ln softmax(logits)[target], averaged over the rows: n × vocabulary, n ids → one number.
double crossEntropy(const View& logits, std::span<const int> targets);
/// How that changes with each logit. Every backward pass of training starts here.
Matrix crossEntropyBackward(const View& logits, std::span<const int> targets);

} // namespace attnlab
