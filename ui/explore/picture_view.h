#pragma once

#include "ui/explore/subject.h"

namespace attnlab::explore {

/// All of the Picture view, for a subject that is open.
void drawOverPicture(Page& page, const Subject& subject);

} // namespace attnlab::explore
