#pragma once

#include "ui/window/workspace.h"

class QMenu;

namespace attnlab {

/// Replaces a menu's entries with some that the current slide offers.
void fillSlideMenu(QMenu& menu, const QList<MenuItem>& items, Workspace& workspace);

/// What a right click opens: the entries for that point of the figure, then the Display menu's.
void popUpFigureMenu(QWidget& view, Workspace& workspace, const Slide& slide, QPointF point, QPoint onScreen);

} // namespace attnlab
