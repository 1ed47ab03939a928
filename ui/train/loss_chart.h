#pragma once

#include "ui/figures/parts/chart.h"
#include "ui/train/picture.h"

namespace attnlab::train {

/// The loss on unseen examples, over a paler line for that on the batches, from step 0 to `steps`.
ChartLayout drawLosses(const Part& part, const QRectF& area, const std::vector<LossCurve>& curves, int steps);

} // namespace attnlab::train
