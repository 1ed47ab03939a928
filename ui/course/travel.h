#pragma once

// Drawing the figures that a lecture is saved with, and showing them where its models are missing.

#include "ui/course/travel_needs.h"
#include "ui/page/page.h"

namespace attnlab::travel {

/// By stampOf() their slides.
using SavedFigures = QHash<QString, QJsonObject>;

/// Those of the slides that need one and can be drawn here. It runs their models, so it is slow the first
/// time.
SavedFigures drawFigures(const Lecture& lecture);

/// Each slide that needs a figure has the one in `drawn`, or else its own if that still holds. Others have
/// none.
Lecture withFigures(Lecture lecture, const SavedFigures& drawn);

/// The saved stop of `prepared` that `scene` is at, with the lecturer's title and caption as they are now.
/// Throws an Error if the saved figure is damaged.
Slide savedSlide(const LectureSlide& prepared, const Scene& scene, const PageSetup& setup);

/// Which slides are shown as they were saved, and why. Empty if none is.
QString savedSlidesWarning(const Lecture& lecture);

} // namespace attnlab::travel
