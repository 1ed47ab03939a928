#pragma once

#include "ui/window/workspace.h"

class QMenuBar;
class QWidget;

namespace attnlab {

/// The choice of view, the What if and Display menus, and the thumbnails of all heads.
QWidget* makeExploreSidebar(Workspace& workspace);

/// The same two menus for the menu bar, shown while a view offers them.
void addExploreMenus(QMenuBar& bar, Workspace& workspace);

} // namespace attnlab
