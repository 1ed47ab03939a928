#pragma once

#include "ui/window/workspace.h"

class QMenu;
class QWidget;

namespace attnlab {

class SentenceField;

/// The tabs, the `sentence`, which it takes, the model, and the buttons for language, export and presenting.
QWidget* makeTopBar(Workspace& workspace, SentenceField* sentence, QMenu* exportMenu,
                    const std::function<void()>& present);

} // namespace attnlab
