#pragma once

#include "ui/window/workspace.h"

class QMenu;

namespace attnlab {

/// Export and copy, for the figure that is on screen.
void addExportActions(QMenu& menu, Workspace& workspace);

} // namespace attnlab
