#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace attnlab {

/// Asks what to make a deck of, in which form and where, then exports it.
void askToExportDeck(QWidget& window, Workspace& workspace);

/// In the background, with progress and Cancel. The banner tells the outcome.
void exportDeckWithProgress(QWidget& window, Workspace& workspace, const Lecture& lecture,
                            const QString& path, bool withNotes = false);

} // namespace attnlab
