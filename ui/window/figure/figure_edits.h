#pragma once

#include "ui/window/workspace.h"

namespace attnlab {

/// Applies an edit that the figure or menu of `shown` offers. It is dropped if the workspace has meanwhile
/// gone on to another sentence, model or lesson, which may lack the token or head that it names.
void applyOffered(Workspace& workspace, const Scene& shown, const Edit& edit, const QString& gesture = {});
/// The same for a control of the slide that is shown, which still works while a new sentence is run.
void applyControl(Workspace& workspace, const Edit& edit, const QString& gesture = {});

} // namespace attnlab
