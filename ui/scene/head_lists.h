#pragma once

// Heads as people write them: "9.9,5.5", each a layer and a head, perhaps after a kind: "encoder:1.2".

#include "core/trace/address.h"

#include <QString>

#include <optional>
#include <vector>

namespace attnlab {

/// In the order given. Throws an Error that quotes what is no head.
std::vector<Head> headsFromText(const QString& text, Kind usual);
/// The kind is left out where it is `usual`.
QString headsText(const std::vector<Head>& heads, std::optional<Kind> usual);

/// Those that `text` lists, or else `chosen` and the next of the layer's `perLayer`.
std::vector<Head> panelHeads(const QString& text, Head chosen, int perLayer);

} // namespace attnlab
