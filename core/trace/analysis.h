#pragma once

#include "core/trace/trace.h"

#include <span>
#include <vector>

namespace attnlab {

/// Every head of a kind, layer by layer.
std::vector<Head> headsOf(const Trace& trace, Kind kind);

/// Whether any number is below 0. −∞ is a mask, and doesn't count.
bool hasNegative(const Matrix& values);
/// Whether the numbers that a row has are shares of a whole, to within the rounding of a printed table.
bool sumsToOne(const Vector& row);
/// Whether all of a row's weights are known. Where those that are there sum to 1, as in a triangle with a
/// blank half, no weight is left for the missing ones (NaN).
bool isComplete(const Vector& row);

/// Means over the rows that have the number; NaN if none does. Only a complete row of weights, with none
/// below 0 and some above, has an entropy: that of its shares, if it doesn't sum to 1.
struct HeadStatistics {
    double entropy = 0;       ///< In bits: 0 for one key, log₂ n for an even spread over n.
    double previousToken = 0; ///< The weight on the key before the query, over the rows that have one.
    double self = 0;
    double firstToken = 0;
};

HeadStatistics headStatistics(const Matrix& weights);

/// The mean of the heads' Weights, missing where any of them is.
/// Throws an Error if there are none, or if their shapes differ.
Matrix meanWeights(const Trace& trace, std::span<const Head> heads, const StopRequested& stop = {});

/// Abnar and Zuidema's estimate of how much each input token reaches each row after `lastLayer`:
/// the product of each layer's mean weights, mixed half and half with the identity for the residual.
/// A row's mean is over the heads where it is complete. If there are none it is missing, and so are the
/// rows of later layers that draw on it. `incomplete` gets the heads that had a row left out.
/// Throws an Error unless the weights are square self-attention.
Matrix rollout(const Trace& trace, Kind kind, int lastLayer, const StopRequested& stop = {},
               std::vector<Head>* incomplete = nullptr);

} // namespace attnlab
