#pragma once

#include <compare>
#include <cstdint>

namespace attnlab {

struct TrainingSettings {
    int layers = 2; ///< Of each stack.
    int heads = 2;
    int width = 32;
    bool feedForward = true; ///< Without it, a block is attention alone.
    bool positions = true;
    bool mask = true; ///< Without it, the decoder sees the tokens that it is to predict.

    double learningRate = 0.01; ///< At its highest; see learningRateAt.
    double weightDecay = 0.01;
    int batch = 32;
    int steps = 300;
    std::uint64_t seed = 0;
    int examples = 0; ///< Trains on only so many, over and over. 0: on fresh ones at every step.

    /// The width of the feed-forward layer. Where there is none, checkpoints and traces have one unit that is
    /// 0.
    int hidden() const { return feedForward ? 4 * width : 1; }

    auto operator<=>(const TrainingSettings&) const = default;
};

namespace training_limits {
constexpr int layers = 24;
constexpr int width = 1024;
constexpr int batch = 4096;
constexpr int steps = 10'000'000;
constexpr int examples = 100'000;
constexpr int tokens = 1024; ///< Of one example.
constexpr double learningRate = 1e6;
constexpr long long parameters = 30'000'000;
constexpr long long activations = 100'000'000; ///< The numbers that one example leaves on the tape.
} // namespace training_limits

/// The rate of a step, counted from 0. It climbs for the first twentieth of the steps, stays, and falls
/// towards 0 over the last half.
double learningRateAt(const TrainingSettings& settings, int step);

} // namespace attnlab
