#pragma once

#include "ui/page/step.h"

namespace attnlab {

/// A sentence on why this step, which no ShowsCheckpoint lists, takes no checkpoint.
QString whyNoCheckpoint(const Step& step);

} // namespace attnlab
