#pragma once

class QMenu;
class QWidget;

namespace attnlab {

class Workspace;

/// Practice, and the export of sheets. Both start on the lesson that is shown.
void fillExercisesMenu(QMenu& menu, QWidget& window, Workspace& workspace);

} // namespace attnlab
