#pragma once

// The query × key matrices of a layer's heads.

#include "ui/lessons/multi_head/heads.h"

namespace attnlab::lessons::multi_head {

/// With more tokens, maps that stand side by side have no room for labels.
constexpr int mostLabelled = 11;

struct HeadMaps {
    Span heads;
    std::vector<Table> tables; ///< One for each of `heads`.
    ColourScale scale;

    const Table& of(int head) const { return tables[head - heads.first]; }
};

/// The heads' tables, one under the other.
Table stackedTables(const HeadMaps& maps);

/// A card for each of the `shown` heads. `cardOf` gives its parts from the top, with the map among them.
Node sideBySide(Page& page, const HeadMaps& all, const std::vector<int>& shown,
                const std::function<Nodes(int head, const CellsNode& map)>& cardOf);

/// Small, unlabelled maps, two by two, each under its head's name and what `beside` gives. A click on a name
/// chooses that head.
Node smallMapsOf(Page& page, const HeadMaps& maps, int chosen, const std::function<Node(int head)>& beside);

} // namespace attnlab::lessons::multi_head
