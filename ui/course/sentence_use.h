#pragma once

#include "core/error.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// Whether the scene's figure is the same whatever its sentence. It draws the step, so it may be slow.
bool ignoresSentence(Scene scene, const StopRequested& stop = {});

} // namespace attnlab
