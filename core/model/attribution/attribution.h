#pragma once

// Each input token's share in a prediction, by the three quick methods. integrated.h has the fourth.

#include "core/model/attribution/prediction.h"
#include "core/model/model_trace.h"

namespace attnlab {

/// The heads of the last layer in which the predicting row reads the input tokens: a translator's
/// encoder–decoder attention. Throws an Error if the model has none.
std::vector<Head> lastReadingHeads(const Trace& trace);

/// The mean weights of those heads.
Vector attentionShares(const Trace& trace, Cell prediction, const StopRequested& stop = {});

/// The predicting row of the rollout through every layer. For a translator, attentionShares() times the
/// encoder's rollout. Throws an Error if the input tokens have no self-attention.
Vector rolloutShares(const Trace& trace, Cell prediction, const StopRequested& stop = {});

/// A row for each input token.
struct InputGradients {
    Matrix embeddings;
    Matrix gradients; ///< Of the prediction's logit.

    /// Gradient × input, summed over the width.
    Vector shares() const { return embeddings.cwiseProduct(gradients).rowwise().sum().transpose(); }
    std::size_t bytes() const { return 2 * sizeof(float) * embeddings.size(); }
};

InputGradients inputGradients(const ModelTrace& trace, Cell prediction, const StopRequested& stop = {});

} // namespace attnlab
