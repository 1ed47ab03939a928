#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::positions {

Chapter lesson();

void problem(Page& page);
void order(Page& page);
void pocket(Page& page);
void input(Page& page);
void counting(Page& page);
void fractions(Page& page);
void wish(Page& page);
void clocks(Page& page);
void wholeTable(Page& page);
void waves(Page& page);
void distanceMatrix(Page& page);
void proof(Page& page);
void slip(Page& page);
void rope(Page& page);
void schemes(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::positions
