#pragma once

#include "ui/slides/page.h"

namespace attnlab::explore {

/// The scene's import as a trace, with controls for the array and the batch where there is a choice.
TracePtr importedTrace(Page& page);

} // namespace attnlab::explore
