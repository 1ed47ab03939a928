#pragma once

#include "ui/course/lecture_slide.h"
#include "ui/export/picture.h"

namespace attnlab {

struct DeckOptions {
    const Theme* theme = &lightTheme();
    /// If left out, 1920 pixels wide, or 960 for a GIF.
    std::optional<PictureOptions> picture;
    std::function<void(int done, int total)> progress;
    StopRequested stop;
    /// Gets each notice once, with the slides that have it, and hears of old images that were left.
    std::function<void(const QString& message)> tell;
    bool title = true;
    bool caption = true;
    bool notes = false; ///< Under each slide of a PDF.
    QStringList inputs; ///< Files that must not be replaced.

    PageSetup setup() const { return {.theme = theme, .title = title, .caption = caption}; }
    /// Not a single figure, nor the pictures alone.
    bool numbersSlidesOf(const Lecture& lecture) const { return lecture.size() > 1 && (title || caption); }
};

/// Writes a .pdf, a .pptx or a .gif, or numbered PNG images if `path` is a folder or has no ending.
/// The images take the place of those that an earlier deck left in the folder.
/// Throws an Error that names a slide that can't be shown, or Cancelled; nothing is written in either case.
void exportDeck(const Lecture& lecture, const QString& path, const DeckOptions& options = {});

} // namespace attnlab
