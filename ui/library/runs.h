#pragma once

#include "core/model/model.h"

namespace attnlab {

/// Runs the model, unless the same run is recent or still in use. Safe to call from several threads.
TracePtr rememberedRun(const ModelPtr& model, const Request& request, const StopRequested& stop = {});

} // namespace attnlab
