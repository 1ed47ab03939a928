#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Asks for a file of texts to rank heads over. It shows only in the Ranking view of a model that reads text.
QWidget* makeRankedTextsButton(Workspace& workspace);

} // namespace attnlab
