#pragma once

#include "ui/page/step.h"

namespace attnlab {

/// The lessons, in teaching order.
const std::vector<Chapter>& course();

} // namespace attnlab
