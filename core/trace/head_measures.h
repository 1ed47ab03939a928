#pragma once

// One number for each head, read from its weights: what heads are ranked by.

#include "core/trace/trace.h"

#include <span>
#include <vector>

namespace attnlab {

/// For each query, the keys that come right after an earlier copy of its token.
using InductionKeys = std::vector<std::vector<int>>;

InductionKeys inductionKeys(std::span<const int> ids);
/// An import's tokens are told apart by their labels. Empty unless the queries are the keys.
InductionKeys inductionKeys(const Trace& trace, Kind kind);
/// Whether any token repeats, without which there is no induction score.
bool hasRepeats(const InductionKeys& keys);

/// Each query's total weight on its induction keys; NaN for a query that has none.
Vector inductionByRow(const Matrix& weights, const InductionKeys& keys);
/// The mean of those over the queries that have one: 1 for a perfect induction head. NaN if no token repeats.
double inductionScore(const Matrix& weights, const InductionKeys& keys);

struct WeightMeasure {
    /// The first four are those of HeadStatistics.
    enum class Type { Entropy, Previous, Self, First, Induction, Cell };

    Type type = Type::Entropy;
    int query = 0; ///< This and the key are a Cell's.
    int key = 0;

    bool operator==(const WeightMeasure&) const = default;
};

/// Empty if the run has this query and this key.
std::optional<Message> lackOfCell(const Trace& trace, Kind kind, int query, int key);

/// In the order of headsOf(), and NaN where a head has no such number.
/// Throws an Error if the run lacks a Cell's query or key.
std::vector<double> measureHeads(const Trace& trace, Kind kind, const WeightMeasure& measure,
                                 const StopRequested& stop = {});

} // namespace attnlab
