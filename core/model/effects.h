#pragma once

// What a head matters to a model, measured by running it again.

#include "core/model/model.h"

#include <span>
#include <vector>

namespace attnlab {

/// The natural log of the probability that the model gave to the tokens it wrote.
double outputLogProbability(const Trace& trace);

enum class EffectMeasure {
    LogProbability, ///< The change in outputLogProbability, with the output held fixed. Below 0 is harm.
    LastLayerChange ///< Where nothing was written: ‖muted − normal‖ / ‖normal‖ of the last layer's rows.
};

EffectMeasure effectMeasure(const Trace& trace);

/// The rows that LastLayerChange compares.
Site lastLayerOf(const Trace& trace);

/// How many heads mutingEffects() works on together. To ask for fewer at a time is slower.
int headsMutedAtOnce(const Trace& trace);

/// What muting each head, on its own, does, on top of the trace's other what-ifs. Each run resumes at its
/// head. Throws an Error unless a model made the trace.
std::vector<double> mutingEffects(const Trace& trace, std::span<const Head> heads,
                                  const StopRequested& stop = {});

} // namespace attnlab
