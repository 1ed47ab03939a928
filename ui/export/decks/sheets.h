#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

/// Upright, in the proportions of A4.
constexpr QSizeF notesSheetSize(1280, 1810);

/// A page of a PDF deck: where its slide goes, and what is drawn around that.
struct PdfSheet {
    Figure around;
    QRectF slidePlace; ///< Empty on a page that only goes on with the notes.
};

// `number` is the slide's, and may be empty.

PdfSheet slideSheet(const Theme& theme, const QString& number);
/// The slide over its notes, and as many more pages as those need.
std::vector<PdfSheet> notesSheets(const Theme& theme, const QString& notes, const QString& number);

} // namespace attnlab
