#pragma once

#include "app/arguments.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// True for a lesson or a lecture, and for a single figure as .gif or .pptx.
bool asksForDeck(const Arguments& arguments);

/// `scene` is that single figure, or gives a lesson its sentence and languages.
void exportRequestedDeck(const Arguments& arguments, const Scene& scene);

} // namespace attnlab
