#pragma once

#include "ui/widgets/workspace.h"

class QWidget;

namespace attnlab {

/// The thumbnails of all heads, and the choice of view.
QWidget* makeExploreSidebar(Workspace& workspace);

} // namespace attnlab
