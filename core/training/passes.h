#pragma once

// Running a Learner over examples, on all threads. The examples alone decide how the work is divided, so
// that sums keep their order on any number of threads.

#include "core/training/learner.h"
#include "core/training/trainer.h"

namespace attnlab {

struct BatchGradients {
    TrainingScore score;
    std::vector<Matrix> gradients; ///< Of score.loss, one for each parameter.
    double norm = 0;               ///< The length of them all together.
};

struct Passes {
    const Learner& learner;
    std::span<const Parameter> parameters;
    const StopRequested& stop;

    BatchGradients gradientsOf(std::span<const Example> batch) const;
    TrainingScore read(std::span<const Example> examples) const;
    TrainingScore write(std::span<const Example> examples, std::span<const int> neverWritten) const;
};

} // namespace attnlab
