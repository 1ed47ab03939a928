#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// The lessons, with the current one opened to its steps.
QWidget* makeLessonList(Workspace& workspace);

} // namespace attnlab
