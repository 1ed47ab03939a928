#pragma once

#include "core/text/pretrained/merges.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::language_models {

/// The shortest runs of symbols that no merge and no character reaches out of.
std::vector<Span> separateRuns(const MergeHistory& history);

/// Their text, with · for a space; in hexadecimal if they aren't whole characters.
QString symbolsLabel(const MergeHistory& history, int first, int end);

/// Some symbols along the bottom, and over them a brick for each of `merges`, which must lie among them. The
/// first `made` are drawn, and the others keep their room. What is merged no further is solid.
Node mergeTreeOf(const MergeHistory& history, Span symbols, const std::vector<MergeStep>& merges, int made);

} // namespace attnlab::lessons::language_models
