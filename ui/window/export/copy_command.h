#pragma once

#include "ui/export/picture.h"
#include "ui/window/workspace.h"

namespace attnlab {

/// Puts on the clipboard the `attnlab export` that makes the figure, and then says what else that needs.
void copyAsCommand(Workspace& workspace, const SlideMaker& make, const PageSetup& setup = {},
                   const PictureOptions& picture = {}, const QString& format = "png");

} // namespace attnlab
