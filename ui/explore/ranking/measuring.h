#pragma once

#include "core/model/resumed/ranking.h"
#include "ui/explore/digests.h"
#include "ui/explore/ranking/texts.h"

// Measures of every head, with the slow ones as long jobs. Call them before drawing.

namespace attnlab::explore {

/// mutingEffects() of every head of the subject's kind; NaN for those that are not done yet.
std::vector<double> mutingEffectsSoFar(Page& page, const Subject& subject);

/// Says what the measures make of an import's missing, negative or unnormalised numbers.
void noteUnmeasuredRows(Page& page, const std::vector<HeadDigest>& digests, bool showsEntropy);

/// Every head's number for each text that is done.
using ValuesByText = std::vector<std::vector<double>>;

/// On the subject's own run, as the one text. Throws Unavailable if it has no such numbers.
ValuesByText measureOnSubject(Page& page, const Subject& subject, const HeadMeasure& measure);
/// With the subject's model and settings. Throws Unavailable for a line that the model can't read.
ValuesByText measureOnTexts(Page& page, const Subject& subject, const HeadMeasure& measure,
                            const RankedTexts& texts);

} // namespace attnlab::explore
