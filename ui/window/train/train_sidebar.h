#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// The task, the settings, and the buttons that train, save and open the model.
QWidget* makeTrainSidebar(Workspace& workspace);

} // namespace attnlab
