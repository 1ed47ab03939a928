#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::positions {

Chapter lesson();

void order(Page& page);
void fractions(Page& page);
void counting(Page& page);
void wish(Page& page);
void clocks(Page& page);
void waves(Page& page);
void distanceMatrix(Page& page);
void proof(Page& page);
void slip(Page& page);
void input(Page& page);
void schemes(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::positions
