#pragma once

#include "ui/explore/subject.h"

namespace attnlab::explore {

/// What the scene's model sees of the user's picture, or else of a sample, which the footer credits.
Picture pictureToRead(Page& page);

/// All of the Picture view, for a subject that is open.
void drawOverPicture(Page& page, const Subject& subject);

} // namespace attnlab::explore
