#pragma once

#include "ui/explore/subject.h"

// The Display menu's settings. Each function that takes a Page adds its own entries to the menu.

namespace attnlab::explore {

bool hidesSpecialTokens(const Scene& scene);

/// The indices of the tokens to show: all of them, unless special ones are hidden and others are left.
QList<int> shownTokens(const std::vector<Token>& tokens, bool hideSpecial);

/// Drops a traced table's other columns. Its cells still pin what they show.
void keepColumns(Table& table, const QList<int>& columns);

/// A traced table as the settings want it: perhaps without special tokens, or with the words written as rows.
Table displayed(Page& page, const Trace& trace, Table table);

/// How much of its rows' weight the `shown` part of `weights` leaves out.
double hiddenShare(const Table& weights, const Table& shown);
/// The same in words. Empty if no key is hidden.
QString hiddenShareNote(const Table& weights, const Table& shown);

/// In the chosen colour map and range.
ColourScale weightScale(Page& page, const Matrix& weights);
/// The same for weights and probabilities, and the signed scale for the rest.
ColourScale displayScale(Page& page, const Table& table);

} // namespace attnlab::explore
