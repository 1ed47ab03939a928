#pragma once

#include "ui/export/picture.h"
#include "ui/lecture/staging.h"

namespace attnlab {

struct DeckOptions {
    const Theme* theme = &lightTheme();
    /// If left out, 1920 pixels wide, or 960 for a GIF.
    std::optional<PictureOptions> picture;
    std::function<void(int done, int total)> progress;
    StopRequested stop;
};

/// Writes a .pdf, a .pptx or a .gif, or numbered PNG images if `path` is a folder or has no ending.
/// Throws an Error that names a slide that can't be shown, or Cancelled; nothing is written in either case.
void exportDeck(const Lecture& lecture, const QString& path, const DeckOptions& options = {});

} // namespace attnlab
