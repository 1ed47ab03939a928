#pragma once

#include "ui/export/picture.h"
#include "ui/page/page.h"

namespace attnlab {

/// The size to lay a view out at, so that its text can be read at the picture's printed width.
QSizeF layoutSizeFor(const PictureOptions& options);

/// Writes the picture (.png, .svg, .pdf) or the numbers (.csv, .npy), as the name says. Atomic; throws Error.
void exportSlide(const Slide& slide, const QString& path, const PictureOptions& options = {});

} // namespace attnlab
