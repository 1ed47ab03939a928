#pragma once

#include "ui/explore/words/tinted_text.h"

namespace attnlab::explore {

/// A picture's patches in place of words: the picture in grey, once for each method.
void drawTintedPictures(Page& page, const QRectF& area, const TintedRows& pictures);
double tintedPicturesHeight(const TintedRows& pictures, double width);

} // namespace attnlab::explore
