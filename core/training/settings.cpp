#include "core/training/settings.h"

#include <algorithm>

namespace attnlab {

double learningRateAt(const TrainingSettings& settings, int step) {
    const double climbing = (step + 1.0) / std::max(1, settings.steps / 20);
    const double falling = 2.0 * std::max(1, settings.steps - step) / settings.steps;
    return settings.learningRate * std::min({climbing, 1.0, falling});
}

} // namespace attnlab
