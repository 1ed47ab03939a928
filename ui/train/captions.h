#pragma once

#include "ui/train/snapshot.h"

namespace attnlab::train {

/// What one run shows at its latest step.
QString captionOfRun(const Page& page, const Plan& plan, const TrainingRun& run, const Progress& progress,
                     const Snapshot& latest);

/// Which of two runs does better. Each snapshot's heading names its run.
QString captionOfComparison(const Page& page, const Plan& plan, const Runs& runs, const Snapshot& main,
                            const Snapshot& other);

QString divergenceText(const TrainingRun& run, const Progress& progress);

} // namespace attnlab::train
