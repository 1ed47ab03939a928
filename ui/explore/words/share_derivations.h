#pragma once

#include "ui/explore/words/shares.h"
#include "ui/inspector/derivation.h"

namespace attnlab::explore {

/// In place of a token: the sum of integrated gradients, against the change in the logit.
constexpr int wholePath = -1;

/// A number that the inspector is open on.
struct InspectedShare {
    const Shares* shares = nullptr;
    int token = 0;
};

std::optional<InspectedShare> inspectedShare(const Scene& scene, const std::vector<Shares>& rows);
Derivation deriveShare(const Page& page, const Explained& explained, InspectedShare inspected);

bool isShareInspected(const Scene& scene, const Shares& shares, int token);
/// Opens or closes the inspector on a number.
Hotspot shareHotspot(const Page& page, const QRectF& area, const Explained& explained, const Shares& shares,
                     int token);

} // namespace attnlab::explore
