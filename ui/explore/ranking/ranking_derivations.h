#pragma once

#include "ui/explore/ranking/measuring.h"
#include "ui/inspector/derivation.h"

namespace attnlab::explore {

/// Of any measure but one cell, which the inspector explains by itself. `shown` is the head's number.
Derivation deriveRank(const Page& page, const Subject& subject, Head head, const HeadMeasure& measure,
                      double shown);

/// `index` counts the heads of the kind.
Derivation deriveMeanOverTexts(const Subject& subject, int index, const QString& measureName,
                               const RankedTexts& texts, const ValuesByText& values);

} // namespace attnlab::explore
