#pragma once

#include "core/trace/trace.h"

namespace attnlab {

/// The "classes" or "token_classes" of a trace's JSON, after a comma. Empty unless a classifier made it.
std::string classesJson(const Trace& trace);

} // namespace attnlab
