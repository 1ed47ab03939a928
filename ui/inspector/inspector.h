#pragma once

#include "ui/inspector/derivation.h"
#include "ui/page/slide.h"

namespace attnlab {

/// The height that the inspector needs at a width. It has two columns from 900 up.
double inspectorHeight(double width);

/// A panel with the arithmetic of `start`, or of the operand that the scene's trail has reached from it.
void drawInspector(const Part& part, const QRectF& area, const Scene& scene, const TracePtr& trace,
                   Cell start);
/// The same, starting from a number that a view worked out from the trace.
void drawInspector(const Part& part, const QRectF& area, const Scene& scene, const TracePtr& trace,
                   const Derivation& start);

/// That panel alone, for a slide's pin. Its frame is empty if no cell is pinned.
Figure inspectorFor(const Slide& slide);

} // namespace attnlab
