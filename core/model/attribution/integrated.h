#pragma once

#include "core/model/attribution/path_integral.h"
#include "core/model/attribution/prediction.h"
#include "core/model/model_trace.h"

namespace attnlab {

/// What stands in for every input token's embedding at the start of the path. Positions stay as they are.
enum class Baseline {
    Zero,
    Mean, ///< The mean of the table's rows.
};

/// Zero, unless the model adds no positions. Its first norm then divides by the length of that zero vector,
/// and the logit makes its whole rise in a leap that no steps can follow.
Baseline usualBaseline(const ModelInfo& info);

/// Integrated gradients (Sundararajan, Taly and Yan, 2017). The embeddings x move in a straight line from the
/// baseline b, and a token's share is the integral of (x − b) · ∂logit/∂x along the way.
/// All other tokens, such as those that a translator has written, stay as they are.
class IntegratedGradients {
public:
    static constexpr int leastSteps = 17;
    static constexpr int mostSteps = 257;

    /// Throws an Error for the mean of a table that the model doesn't have.
    IntegratedGradients(std::shared_ptr<const ModelTrace> trace, Cell prediction, Baseline baseline);

    /// One step: a run and its gradient, with the embeddings at b + α (x − b).
    PathPoint measure(double alpha, const StopRequested& stop = {}) const;

    /// Whether a path is within 0.1%, or has had all its steps.
    static bool isFinished(const PathIntegral& path);

private:
    std::shared_ptr<const ModelTrace> trace_;
    Cell prediction_;
    Inputs inputs_;
    Vector baseline_;
    Matrix way_; ///< x − b
};

} // namespace attnlab
