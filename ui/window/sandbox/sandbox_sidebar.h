#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Presets, sizes, switches and a table for each matrix.
QWidget* makeSandboxSidebar(Workspace& workspace);

} // namespace attnlab
