#pragma once

#include "core/model/beam_search.h"
#include "ui/explore/subject.h"
#include "ui/inspector/derivation.h"

// The arithmetic of the numbers that the views work out. A `cell` is a key and a query of the trace.

namespace attnlab::explore {

Derivation deriveMean(const Trace& trace, const std::vector<Head>& heads, QPoint cell);

/// `before` is the rollout to the layer under this one, and empty for the first.
Derivation deriveRollout(const Trace& trace, Kind kind, int layer, const Matrix& before, QPoint cell);

constexpr const char* differenceName = "A − B";
/// `place` counts within the two tables, which have one shape.
Derivation deriveDifference(const Table& a, const Table& b, QPoint place);

/// In the order of the control's options.
enum class HeadOrder { Position, Entropy, PreviousToken, Self, FirstToken, Muting };

QString measureName(HeadOrder order);
/// `shown` is the measure as the view has it.
Derivation deriveMeasure(const Page& page, const Subject& subject, Head head, HeadOrder order, double shown);

constexpr Cell outputAnchor{{Kind::Decoder, Stage::Probabilities}, -1, -1};
/// The probability of what a model wrote, or else of the token that it would write next.
Derivation deriveOutput(const Trace& trace);

/// A path's nodes, from its first token to `last`.
std::vector<int> pathTo(const BeamTree& tree, int last);
/// The probability of the path to a node, and then, if `scored`, its log-probability per token.
Derivation derivePath(const BeamTree& tree, int last, bool scored);

} // namespace attnlab::explore
