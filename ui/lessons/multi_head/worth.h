#pragma once

// What a translation loses without each head.

#include "ui/lessons/multi_head/heads.h"

#include <set>

namespace attnlab::lessons::multi_head {

constexpr Kind kindsInOrder[] = {Kind::Encoder, Kind::Decoder, Kind::Cross};

struct Worth {
    Head head;
    double ratio = 1; ///< The original translation's probability without the head, over that with it.
};

/// The most missed first.
std::vector<Worth> worthOfHeads(const TracePtr& trace, const StopRequested& stop);
/// The `count` heads that are missed most, or least.
std::set<Head> endOf(const std::vector<Worth>& ranking, std::size_t count, bool least);
Table tableOfWorth(const std::vector<Worth>& ranking);

QString nameOfKind(Kind kind);
QString fullName(Head head);

} // namespace attnlab::lessons::multi_head
