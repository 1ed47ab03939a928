#pragma once

#include "ui/page/step.h"

namespace attnlab {

const Chapter& exploreViews();

namespace explore {

void stagesView(Page& page);
void heatmapView(Page& page);
void linksView(Page& page);
void sentenceView(Page& page);
void vectorsView(Page& page);
void compareView(Page& page);
void changesView(Page& page);
void panelsView(Page& page);
void headsView(Page& page);
void meanView(Page& page);
void rolloutView(Page& page);
void decodingView(Page& page);
void beamView(Page& page);
void labelsView(Page& page);
void pictureView(Page& page);

} // namespace explore
} // namespace attnlab
