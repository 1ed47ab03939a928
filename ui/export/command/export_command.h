#pragma once

#include "ui/export/picture.h"
#include "ui/page/page.h"

namespace attnlab {

struct ExportCommand {
    QStringList words;   ///< From "attnlab" on.
    QStringList remarks; ///< What the line lacks to make the figure: a file, or a lecturer's own words.
};

/// The `attnlab export` that writes "figure.FORMAT" with `slide`, which was made for `setup`. It names only
/// what the figure depends on, and draws it several times to find that out. Throws Error.
ExportCommand exportCommandFor(const Slide& slide, const PageSetup& setup = {},
                               const PictureOptions& picture = {}, const QString& format = "png");

} // namespace attnlab
