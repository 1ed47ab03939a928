#pragma once

#include "core/model/model.h"

namespace attnlab {

struct ClassScore {
    int index = 0;
    std::string label;
    float logit = 0;
    std::optional<float> probability; ///< A regression has none.
};

/// Null unless a classifier made the trace.
const Classes* classesOf(const Trace& trace);

/// In the model's own order. `row` is the token, for a token classifier. Throws an Error if no classifier
/// made the trace.
std::vector<ClassScore> classScores(const Trace& trace, int row = 0);
/// The one with the highest logit.
ClassScore bestClass(const Trace& trace, int row = 0);

} // namespace attnlab
