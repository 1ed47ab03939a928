#pragma once

#include "core/trace/analysis.h"
#include "ui/explore/subject.h"
#include "ui/library/library.h"

namespace attnlab::explore {

/// What overviews need of a head, which is slow to derive for hundreds of heads and tokens.
struct HeadDigest {
    Head head;
    Table thumbnail;           ///< The weights, max-pooled.
    HeadStatistics statistics; ///< Over all tokens, hidden or not.
    double hiddenShare = 0;
    Vector extremes;      ///< See extremesOf(). Of the tokens shown.
    bool complete = true; ///< No row lacks a weight.
    bool shares = true;   ///< Every complete row sums to 1.

    std::size_t bytes() const { return bytesOf(thumbnail.values); }
};

using HeadDigests = std::shared_ptr<const std::vector<HeadDigest>>;

/// Layer by layer. They are remembered.
HeadDigests digestsOf(const Page& page, const TracePtr& trace, Kind kind);

/// A row for each head.
Matrix extremesOf(const std::vector<HeadDigest>& digests);

/// How many neighbouring heads share their keys and values.
int headsPerKey(const Trace& trace);

} // namespace attnlab::explore
