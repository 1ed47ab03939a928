#pragma once

#include "ui/window/workspace.h"

class QMenu;
class QMenuBar;

namespace attnlab {

class MainWindow;

struct Menus {
    QMenuBar* bar;
    QMenu* exports; ///< Also behind the top bar's Export button.
};

/// Every action of the window, with its shortcut.
Menus makeMenus(MainWindow& window, Workspace& workspace);

} // namespace attnlab
