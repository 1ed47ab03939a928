#pragma once

#include "ui/library/drafts.h"

namespace attnlab {

/// Runs the model, unless the Library has that run. Any thread may call it.
TracePtr rememberedRun(const ModelPtr& model, const Request& request, const StopRequested& stop = {},
                       const WritingWatcher& watch = {});

} // namespace attnlab
