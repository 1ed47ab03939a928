#pragma once

#include "ui/explore/digests.h"

namespace attnlab::explore {

/// Whether a kind's weights are those of a model that has only a decoder, under the causal mask, so that a
/// longer text only adds rows.
bool onlyGrows(const Trace& trace, Kind kind);

/// The digests of such a run, with thumbnails of about `side` cells each way. `shown` are both its rows and
/// its columns. A cell is a fixed number of them, counted from the first, so whole rows of cells are taken
/// from the digests of a text that begins alike.
HeadDigests growingDigests(const TracePtr& trace, const Groups& shown, int side, bool mirrored,
                           const StopRequested& stop);

/// How many rows of each head's weights were worked out for digests that growingDigests() made.
int rowsDigestedFor(const HeadDigests& digests);

} // namespace attnlab::explore
