#pragma once

#include "core/trace/trace.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// The heads of an import that Explore's view draws, in order. Saving needs to know without drawing it.
std::vector<Head> headsDrawn(const Scene& scene, const Trace& trace);

/// Whether the view draws scores in place of weights.
bool drawsOnlyScores(const Scene& scene);

} // namespace attnlab
