#pragma once

#include "ui/explore/tokens/selection.h"

// Hiding and cropping in the window: by a right click, and from the Display menu.

namespace attnlab::explore {

/// What a right click offers for a row or a column of the main run's displayed table.
QList<MenuItem> rowMenu(const Scene& scene, const Table& table, int row);
QList<MenuItem> columnMenu(const Scene& scene, const Table& table, int column);

/// For a token that is drawn on its own.
void offerTokenMenu(Page& page, const QRectF& area, const Table& table, bool isColumn, int place);
/// For the cells and labels of every map of the main run that is drawn so far, whose rows are `table`'s.
void offerMapMenus(Page& page, const Table& table);

/// The same for the keyboard: a list of the stack's tokens, and the way back to all of them.
QList<MenuItem> hidingMenu(const Scene& scene, Kind stack, const std::vector<Token>& tokens,
                           const QString& title);

} // namespace attnlab::explore
