#pragma once

// Ranking heads: by their weights, or by running the model again without each.

#include "core/trace/head_measures.h"

#include <variant>

namespace attnlab {

/// mutingEffects(), with the sign that makes a head that matters more the larger.
struct MutingHarm {
    bool operator==(const MutingHarm&) const = default;
};

using HeadMeasure = std::variant<WeightMeasure, MutingHarm>;

/// Of "entropy", "previous", "self", "first", "induction", "muting" or "cell", which takes the query and key.
HeadMeasure headMeasureNamed(std::string_view name, int query = 0, int key = 0);

/// Why no head of this run has such a number, if that is so: no token repeats, or there is no such cell.
std::optional<Message> whyUnmeasured(const Trace& trace, Kind kind, const HeadMeasure& measure);

double harmOf(const Trace& trace, double mutingEffect);
/// In the order of headsOf(). NaN where a head has no such number.
std::vector<double> headValues(const Trace& trace, Kind kind, const HeadMeasure& measure,
                               const StopRequested& stop = {});

/// Each head's mean over the texts in which it has a number; NaN if there are none.
std::vector<double> meanOverTexts(std::span<const std::vector<double>> texts, std::size_t heads);
bool hasAnyValue(std::span<const double> values);

/// The indices of the numbers, largest first unless `ascending`, and NaN last. Ties keep their order.
std::vector<int> rankOrder(std::span<const double> values, bool ascending = false);

} // namespace attnlab
