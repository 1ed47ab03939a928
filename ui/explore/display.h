#pragma once

#include "ui/explore/subject.h"
#include "ui/explore/tokens/selection.h"

// The Display menu's settings. Each function that takes a Page adds its own entries to the menu, and counts
// them among the controls that the slide follows.

namespace attnlab::explore {

struct DisplayOptions {
    bool merges = true;     ///< False where weights stand beside numbers that can't be added up.
    bool keepsRows = false; ///< Only keys are hidden or merged.
};

/// What the settings leave of a site's tokens.
Selection chosenSelection(Page& page, const Trace& trace, Site site, const DisplayOptions& options = {});

/// A traced table as the settings want it: perhaps without some tokens, which a notice then names, with
/// pieces merged into words, or with the words written as rows.
Table displayed(Page& page, const Trace& trace, Table table, const DisplayOptions& options = {});
Table displayed(Page& page, const Trace& trace, Table table, const Selection& selection);
/// False where displayed() is sure to keep every number of a site.
bool changesAnyOf(const Selection& selection, const Trace& trace, Site site);

/// The lowest and the highest finite number, counting 0: all that a scale needs of a matrix.
Vector extremesOf(const Matrix& values);

/// Says in the footer how missing numbers look, if there are any.
void noteMissingCells(Page& page, const Matrix& values);

/// In the chosen colour map, scale and range, which at first reaches any weight above 1. Signed if any is
/// below 0.
ColourScale weightScale(Page& page, const Matrix& weights);
/// The same for weights and probabilities, and the signed scale for the rest.
ColourScale displayScale(Page& page, const Table& table);

} // namespace attnlab::explore
