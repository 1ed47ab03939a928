#pragma once

#include "core/model/model.h"

namespace attnlab {

/// The tokens written so far for a request. It outlives a run that is stopped, and any run that differs only
/// in `generate` can go on from it.
struct Draft {
    std::vector<int> ids;
    std::optional<int> firstOverruled; ///< The first step at which a rule set the likeliest token aside.
    std::function<void()> grew;        ///< Called after each new token, on the run's thread. May be empty.
    /// Any other runs. Rows that one of them shares with this run are not computed again.
    std::vector<TracePtr> earlier;
};

/// The same as model.run(), but it takes the draft's tokens as chosen, and adds those that it chooses.
TracePtr runFrom(Draft& draft, const Model& model, const Request& request, const StopRequested& stop = {});

} // namespace attnlab
