#pragma once

#include "core/trace/trace.h"

#include <string>

namespace attnlab {

/// The tokens, the output, and every head's scores and weights, as `attnlab trace` prints them.
/// Throws an Error beyond 2²⁷ weights, which would be gigabytes of text.
std::string traceJson(const Trace& trace);

} // namespace attnlab
