#pragma once

#include "ui/window/workspace.h"

class QMenu;

namespace attnlab {

class MainWindow;

void fillLectureMenu(QMenu& menu, MainWindow& window, Workspace& workspace);
/// Recent files, and saving the lecture.
void addLectureFileActions(QMenu& menu, MainWindow& window, Workspace& workspace);
void addDeckAction(QMenu& menu, MainWindow& window, Workspace& workspace);

/// The row under the sidebar: add a slide, and show the lecture.
QWidget* makeLectureButtons(MainWindow& window, Workspace& workspace);

} // namespace attnlab
