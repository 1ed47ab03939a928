#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Shows over the foot of `view` what a model is writing, token by token, with a button that ends it there.
void addWritingPanel(QWidget& view, Workspace& workspace);

} // namespace attnlab
