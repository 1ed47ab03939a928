#pragma once

// The logit lens (nostalgebraist, 2020): what a model would predict if it stopped after fewer layers.
// A depth is a number of layers of the stack that predicts words, so depth 0 is that stack's input.

#include "core/trace/trace.h"

#include <optional>
#include <span>
#include <vector>

namespace attnlab {

/// The stack whose layers the lens reads. Empty unless a Transformer that predicts words made the trace.
std::optional<Kind> lensStack(const Trace& trace);

/// The same run, with its last norm or head and its output layer reading the stream at `depth`. It shares the
/// run's matrices, and its Logits and Probabilities can be explained like any others.
TracePtr lensAt(const Trace& trace, int depth);

struct LensReading {
    int id = 0;
    float probability = 0;
    int rank = 1; ///< 1 for the likeliest token.
};

/// By depth, and then by row.
using LensReadings = std::vector<std::vector<LensReading>>;

/// At every depth of these rows: the token `followed`, or else the likeliest. It never holds more than a few
/// dozen rows of logits.
LensReadings readLens(const Trace& trace, std::span<const int> rows, std::optional<int> followed = {},
                      const StopRequested& stop = {});

} // namespace attnlab
