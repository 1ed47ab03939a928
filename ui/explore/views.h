#pragma once

#include "ui/slides/step.h"

namespace attnlab {

const Chapter& exploreViews();

namespace explore {

void stagesView(Page& page);
void heatmapView(Page& page);
void linksView(Page& page);
void headsView(Page& page);

} // namespace explore
} // namespace attnlab
