#pragma once

// On screen, the bundled model stands in for an open checkpoint that a step can't show.

#include "ui/page/slide.h"

namespace attnlab::lessons {

Notice standInNotice(const QString& checkpoint, const QString& misfit);

/// Names the stand-in in `scene` if `slide` shows one, since nothing stands in off the screen.
void keepStandIn(const Slide& slide, Scene& scene);

} // namespace attnlab::lessons
