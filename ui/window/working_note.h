#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Says "Working…" in a corner of `view` while a figure takes long enough to be waited for.
void addWorkingNote(QWidget& view, Workspace& workspace);

} // namespace attnlab
