#pragma once

#include "ui/page/page.h"

namespace attnlab::explore {

/// The scene's import as a trace. Adds controls for its array, axes and batch, and says how it was read.
TracePtr importedTrace(Page& page);

} // namespace attnlab::explore
