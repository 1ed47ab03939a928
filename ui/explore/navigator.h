#pragma once

#include "ui/explore/digests.h"

#include <set>

namespace attnlab::explore {

struct NavigatorOptions {
    std::optional<Kind> unusable;
    /// If set, these heads are marked, and a click changes them by `toggle` in place of choosing one head.
    std::optional<std::set<Head>> chosen;
    std::function<Edit(const std::vector<Head>&)> toggle;
};

/// The kinds of attention to choose from, and a thumbnail of every head of the chosen kind.
Figure navigatorFor(const Page& page, const Subject& subject, const NavigatorOptions& options);

/// A head's weights in small, struck through if the head is muted.
void drawHeadThumbnail(const Part& part, const QRectF& place, const Trace& trace, const HeadDigest& digest,
                       const ColourScale& scale);

} // namespace attnlab::explore
