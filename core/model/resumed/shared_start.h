#pragma once

// Under a causal mask no row depends on a later token, so a text that begins like an earlier one needs only
// its remaining rows computed.

#include "core/model/model_trace.h"
#include "core/trace/pass.h"

#include <span>

namespace attnlab {

/// How many rows, from the first on, two runs have in common at every stage. None unless they are of one
/// model, which has only a decoder, under the causal mask and the same what-ifs.
int sharedRows(const Trace& a, const Trace& b);

/// The keys and values of as many of `ids` as one of the earlier runs has, but never of the last.
DecoderCache cacheFrom(std::span<const TracePtr> earlier, const RunRecord& begun, std::span<const int> ids);

/// The traced pass over the record's decoder tokens. It takes what rows it can from one of the earlier runs.
void recordDecoder(RunRecord& record, std::span<const TracePtr> earlier, const StopRequested& stop);

} // namespace attnlab
