#include "core/training/adamw.h"

#include "core/math/kernels/simd/routines.h"
#include "core/math/kernels/threads.h"
#include "core/training/quick_zeros.h"

#include <cmath>

namespace attnlab {
namespace {

/// A running mean starts from 0, and so is too small at first. This makes up for it.
float correctionOf(double beta, int steps) {
    return steps == 0 ? 1 : static_cast<float>(1 / (1 - std::pow(beta, steps)));
}

} // namespace

AdamW::AdamW(std::span<const Parameter> parameters) {
    for (const Parameter& parameter : parameters) {
        const Matrix zeros = Matrix::Zero(parameter.value.rows(), parameter.value.cols());
        memories_.push_back({zeros, zeros, parameter.value});
    }
}

// For each weight w, with its clipped gradient g:
//   m ← β₁m + (1 − β₁) g      v ← β₂v + (1 − β₂) g²      w ← w − η (m̂ / (√v̂ + ε) + λw)
void AdamW::step(std::span<Parameter> parameters, std::span<const Matrix> gradients, double norm,
                 double learningRate, double weightDecay) {
    ++steps_;
    clipping_ = std::min(1.0, longestGradient / (norm + 1e-6));
    learningRate_ = learningRate;
    weightDecay_ = weightDecay;
    const kernels::AdamFactors factors{.clipping = static_cast<float>(clipping_),
                                       .beta1 = beta1,
                                       .beta2 = beta2,
                                       .meanCorrection = correctionOf(beta1, steps_),
                                       .squareCorrection = correctionOf(beta2, steps_),
                                       .epsilon = epsilon,
                                       .learningRate = static_cast<float>(learningRate)};
    const auto update = [&](int i) {
        [[maybe_unused]] const QuickZeros quick;
        kernels::AdamFactors own = factors;
        own.decay = parameters[i].isVector ? 0 : static_cast<float>(weightDecay);
        Memory& memory = memories_[i];
        memory.before.swap(parameters[i].value);
        kernels::routines().training.adamW(own, memory.before.data(), gradients[i].data(), memory.mean.data(),
                                           memory.meanSquare.data(), parameters[i].value.data(),
                                           gradients[i].size());
    };
    kernels::inParallel(static_cast<int>(parameters.size()), update, 10.0 * numbersIn(parameters));
}

WeightUpdate AdamW::lastUpdate(std::span<const Parameter> parameters, std::span<const Matrix> gradients,
                               int index, int row, int column) const {
    const Memory& memory = memories_[index];
    const float gradient = gradients[index](row, column);
    return {.before = memory.before(row, column),
            .gradient = gradient,
            .clipped = static_cast<float>(clipping_) * gradient,
            .mean = memory.mean(row, column) * correctionOf(beta1, steps_),
            .meanSquare = memory.meanSquare(row, column) * correctionOf(beta2, steps_),
            .learningRate = static_cast<float>(learningRate_),
            .decay = parameters[index].isVector ? 0 : static_cast<float>(weightDecay_),
            .after = parameters[index].value(row, column)};
}

} // namespace attnlab
