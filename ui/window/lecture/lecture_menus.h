#pragma once

#include "ui/window/workspace.h"

class QMenu;

namespace attnlab {

class LecturePanel;
class MainWindow;

void fillLectureMenu(QMenu& menu, MainWindow& window, Workspace& workspace);
/// For a right-click on one of the slides.
void fillSlideMenu(QMenu& menu, LecturePanel& panel, Workspace& workspace);
/// Recent files, and saving the lecture.
void addLectureFileActions(QMenu& menu, MainWindow& window, Workspace& workspace);
/// Copy as Markdown, and decks.
void addDeckAction(QMenu& menu, MainWindow& window, Workspace& workspace);

/// The row under the sidebar: add a slide, and show the lecture.
QWidget* makeLectureButtons(MainWindow& window, Workspace& workspace);

} // namespace attnlab
