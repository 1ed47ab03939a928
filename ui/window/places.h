#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// One of the window's tabs.
struct Place {
    QString title;
    QString firstStep;
    QWidget* (*makeSidebar)(Workspace&);
    bool readsSentence = true;
};

QList<Place> places();

/// Calls `show(whether the workspace is at that place)` now and after every change, while `widget` lives.
void followPlace(Workspace& workspace, const Place& place, QWidget* widget, std::function<void(bool)> show);

} // namespace attnlab
