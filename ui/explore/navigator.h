#pragma once

#include "ui/explore/subject.h"

namespace attnlab::explore {

constexpr double navigatorWidth = 320;

/// The kinds of attention to choose from, and a thumbnail of every head of the chosen kind.
Figure navigatorFor(Page& page, const Subject& subject);

} // namespace attnlab::explore
