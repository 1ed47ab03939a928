#pragma once

#include "core/model/model.h"

namespace attnlab {

/// Told all the ids written so far, after each new one, on the run's thread. May be empty.
using WritingWatcher = std::function<void(const std::vector<int>& ids)>;

/// Runs the model. What it writes is remembered even if it is stopped, so a run that asks for fewer or more
/// tokens chooses none of them again. Any thread may call it.
TracePtr draftedRun(const ModelPtr& model, const Request& request, const StopRequested& stop,
                    const WritingWatcher& watch);

} // namespace attnlab
