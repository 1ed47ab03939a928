#pragma once

#include "core/trace/explain.h"

namespace attnlab {

/// Writes out the formula and the working, from the operation, the operands and the result.
void addWorking(Explanation& explanation);

} // namespace attnlab
