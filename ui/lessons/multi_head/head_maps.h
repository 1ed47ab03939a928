#pragma once

// One head's query × key matrix in full, beside the same matrix of its neighbours.

#include "ui/lessons/multi_head/heads.h"

namespace attnlab::lessons::multi_head {

struct HeadMaps {
    Span heads;
    std::vector<Table> tables; ///< One for each of `heads`.
    ColourScale scale;

    const Table& of(int head) const { return tables[head - heads.first]; }
};

/// Small, unlabelled maps, two by two, each under its head's name and what `beside` gives. A click on a name
/// chooses that head. `marked` is outlined in each, unless it is (−1, −1).
Node smallMapsOf(Page& page, const HeadMaps& maps, int chosen, QPoint marked,
                 const std::function<Node(int head)>& beside);

} // namespace attnlab::lessons::multi_head
