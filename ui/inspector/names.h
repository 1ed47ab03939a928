#pragma once

#include "core/trace/trace.h"

#include <QString>

namespace attnlab {

/// "feed-forward activation".
QString stageTitle(Stage stage);
/// Which stack, layer and head a site is in, as far as it has them: "decoder, layer 1, head 2".
QString placeTitle(const Trace& trace, Site site);
/// A token of a sentence, cut to `width` so that it differs from the others.
QString shortLabel(const std::vector<Token>& tokens, int index, double width = 150);
/// The stage with the cell's row and column: "weights[eat, like]", "queries[eat, 12]".
QString cellTitle(const Trace& trace, Cell cell);

} // namespace attnlab
