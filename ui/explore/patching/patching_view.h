#pragma once

#include "ui/page/step.h"

namespace attnlab::explore {

void patchingView(Page& page);

} // namespace attnlab::explore
