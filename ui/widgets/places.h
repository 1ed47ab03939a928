#pragma once

#include "ui/widgets/workspace.h"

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

} // namespace attnlab
