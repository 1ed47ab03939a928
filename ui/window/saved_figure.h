#pragma once

// The window while a slide is up that this computer can only show as it was saved.

#include "ui/window/workspace.h"

namespace attnlab {

/// Empty unless such a slide is up.
QString whyUnchangeable(const Workspace& workspace);
/// Throws an Error that says so, since its scene is of no use without its figure.
void requireLiveFigure(const Workspace& workspace);

/// False unless such a slide is up. Its slider can be moved, another model leaves the lecture, and any other
/// edit is refused: nothing makes a draft, which would cost the slide its figure.
bool takeEditOfSavedFigure(Workspace& workspace, const Scene& edited);

} // namespace attnlab
