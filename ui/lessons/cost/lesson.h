#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::cost {

Chapter lesson();

void problem(Page& page);
void million(Page& page);
void cache(Page& page);
void sharing(Page& page);
void models(Page& page);
void window(Page& page);
void reach(Page& page);
void tiles(Page& page);
void running(Page& page);
void exact(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::cost
