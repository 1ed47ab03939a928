#pragma once

#include "ui/explore/subject.h"

namespace attnlab::explore {

constexpr double cellPickerHeight = 84;

/// The key and query that heads are ranked by: the pinned ones, or else those of the sliders that this adds.
QPoint pickedCell(Page& page, const Subject& subject);

/// The queries and the keys, in two rows to click.
void drawCellPicker(Page& page, QRectF area, const Subject& subject, QPoint cell);

} // namespace attnlab::explore
