#pragma once

#include "ui/page/step.h"

namespace attnlab::explore {

void rankingView(Page& page);

} // namespace attnlab::explore
