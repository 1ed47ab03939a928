#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Shows at the top of `view` how far a long job has got, with a button that stops it or lets it go on.
void addProgressPanel(QWidget& view, Workspace& workspace);

} // namespace attnlab
