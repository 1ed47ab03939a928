#pragma once

#include "core/trace/trace.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// Whether one of the traces has the pin's cell. A pin can outlive its cell, as when an output gets shorter.
bool isCellOf(const std::vector<TracePtr>& traces, const Pin& pin);

/// Sets or clears the pin, and forgets the steps taken from the old one.
Edit pinCell(const std::optional<Pin>& pin);

/// The inspector's breadcrumb: `start`, then each operand that was followed from it.
std::vector<Cell> trailFrom(const Scene& scene, const TracePtr& trace, Cell start);
Edit setTrail(const std::vector<Cell>& trail);

} // namespace attnlab
