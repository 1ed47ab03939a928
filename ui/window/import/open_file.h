#pragma once

#include "ui/window/workspace.h"

class QMenu;
class QWidget;

namespace attnlab {

/// Opens a lecture or a checkpoint folder, or reads an `attend` file, a picture or an array in the
/// background.
void openFile(Workspace& workspace, const QString& path);
void askAndOpenFile(QWidget* parent, Workspace& workspace);

void addOpenActions(QMenu& menu, Workspace& workspace);
/// Files dropped on the window are opened, and questions on a file are asked over it.
void acceptDroppedFiles(QWidget& window, Workspace& workspace);

} // namespace attnlab
