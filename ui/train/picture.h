#pragma once

#include "ui/figures/layout/node.h"
#include "ui/train/snapshot.h"

namespace attnlab::train {

struct LossCurve {
    TrainingHistory history;
    QColor colour;
};

/// A place for a heatmap. One that is empty keeps its room until the run gets there.
using MapPlace = std::optional<Snapshot>;

/// How many heatmaps of this excerpt go side by side on the page: one to three.
int mapsAbreast(const Page& page, const Excerpt& excerpt);

/// Heatmaps over the loss of one run or two, each tied to its step. Dragging along the curve sets the step.
Node pictureOf(const Page& page, const Excerpt& excerpt, std::vector<MapPlace> maps,
               std::vector<LossCurve> curves, int steps);

} // namespace attnlab::train
