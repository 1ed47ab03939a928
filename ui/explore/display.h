#pragma once

#include "ui/explore/subject.h"

// The Display menu's settings. Each function that takes a Page adds its own entries to the menu.

namespace attnlab::explore {

bool hidesSpecialTokens(const Scene& scene);
/// False where displayed() is sure to keep every number of a site.
bool hidesAnyOf(const Scene& scene, const Trace& trace, Site site);

/// The indices of the tokens to show: all of them, unless special ones are hidden and others are left.
QList<int> shownTokens(const std::vector<Token>& tokens, bool hideSpecial);

/// Drops a traced table's other columns. Its cells still pin what they show.
void keepColumns(Table& table, const QList<int>& columns);

/// A traced table as the settings want it: perhaps without special tokens, or with the words written as rows.
Table displayed(Page& page, const Trace& trace, Table table);

/// The lowest and the highest finite number, counting 0: all that a scale needs of a matrix.
Vector extremesOf(const Matrix& values);

/// Says in the footer how missing numbers look, if there are any.
void noteMissingCells(Page& page, const Matrix& values);

/// In the chosen colour map and range, which at first reaches any weight above 1. Signed if any is below 0.
ColourScale weightScale(Page& page, const Matrix& weights);
/// The same for weights and probabilities, and the signed scale for the rest.
ColourScale displayScale(Page& page, const Table& table);

} // namespace attnlab::explore
