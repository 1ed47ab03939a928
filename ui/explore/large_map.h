#pragma once

#include "ui/explore/arrange.h"

namespace attnlab::explore {

/// The room that a table needs for its labels, up to a limit past which they are thinned out.
Room roomForMap(const Page& page, const Table& table);

/// A heatmap of every cell, or of the part that the wheel and dragging have chosen, with an overview.
void drawLargeMap(Page& page, QRectF area, const Table& table, const ColourScale& scale, const QString& axes);

} // namespace attnlab::explore
