#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Train or pause, one step and start again; and, during a long jump ahead, its progress and Cancel.
QWidget* makeTrainButtons(Workspace& workspace);

/// "Save model…" and "Open in Explore".
QWidget* makeModelButtons(Workspace& workspace);

} // namespace attnlab
