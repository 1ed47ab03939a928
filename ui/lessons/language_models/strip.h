#pragma once

#include "core/model/language/sampling.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {

/// The likeliest tokens have a colour each, and the rest share one grey piece of a strip.
constexpr int colouredTokens = 4;
QColor colourOfRank(const Theme& theme, int rank);

double sumOfFirst(const std::vector<Chance>& chances, std::size_t count);

/// The chances end to end, from 0 on the left to 1 on the right. Each piece opens its arithmetic. `picked` is
/// solid. Those after the first `named` share a piece.
Node stripOf(const Prompt& prompt, const std::vector<Chance>& chances, double temperature, int picked = -1,
             int named = colouredTokens);

/// As wide as a strip, with a label at a share of its width.
Node overStrip(const Node& label, double at);

/// One row for each list, of the first tokens' probabilities.
Table chanceTable(const Prompt& prompt, const std::vector<std::vector<Chance>>& lists,
                  const QStringList& names);

} // namespace attnlab::lessons::language_models
