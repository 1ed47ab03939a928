#pragma once

// Finding, scaling and writing the numbers that lessons show.

#include "ui/page/drawing.h"

namespace attnlab::lessons {

int largestAt(const Vector& values);
/// Indices, the largest score first.
std::vector<int> ranked(const Vector& scores);
/// Of the first `most` tokens.
std::vector<int> idsOf(const std::vector<Token>& tokens, std::size_t most = SIZE_MAX);
Table probabilityTable(const std::vector<Candidate>& candidates);

/// One signed scale for several matrices. Masked cells don't count.
ColourScale sharedScale(const std::vector<Matrix>& matrices);

/// From 0 to the next tenth above the largest weight, so that a long sentence's small weights still show.
ColourScale weightScaleUpTo(double largest);

/// A number as a factor in a formula: whole if it is, and in brackets if negative.
QString factorText(double value);
/// Whole if it is, else with up to two decimals.
QString plainNumber(double value);

} // namespace attnlab::lessons
