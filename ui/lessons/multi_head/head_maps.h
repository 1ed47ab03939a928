#pragma once

// The query × key matrices of a layer's heads.

#include "ui/lessons/multi_head/heads.h"

namespace attnlab::lessons::multi_head {

struct HeadMaps {
    Span heads;
    std::vector<Table> tables; ///< One for each of `heads`.
    ColourScale scale;

    const Table& of(int head) const { return tables[head - heads.first]; }
};

/// The heads' tables, one under the other.
Table stackedTables(const HeadMaps& maps);

/// Small, unlabelled maps, two by two, each under its head's name and what `beside` gives. A click on a name
/// chooses that head.
Node smallMapsOf(Page& page, const HeadMaps& maps, int chosen, const std::function<Node(int head)>& beside);

} // namespace attnlab::lessons::multi_head
