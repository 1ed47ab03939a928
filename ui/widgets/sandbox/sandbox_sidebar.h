#pragma once

#include "ui/widgets/workspace.h"

class QWidget;

namespace attnlab {

/// Presets, sizes, switches and a table for each matrix.
QWidget* makeSandboxSidebar(Workspace& workspace);

} // namespace attnlab
