#pragma once

#include "ui/slides/step.h"

namespace attnlab {

/// The lessons, in teaching order.
const std::vector<Chapter>& course();

} // namespace attnlab
