#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// The pinned cell's arithmetic, under a lesson's figure. It is hidden while no cell is pinned.
QWidget* makeInspectorPanel(Workspace& workspace);

} // namespace attnlab
