#pragma once

#include "ui/page/step.h"

namespace attnlab::explore {

void lensView(Page& page);

} // namespace attnlab::explore
