#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::decoder {

Chapter lesson();

void problem(Page& page);
void shifted(Page& page);
void unmasked(Page& page);
void mask(Page& page);
void wrongMasks(Page& page);
void pocketCross(Page& page);
void cross(Page& page);
void padding(Page& page);
void probabilities(Page& page);
void temperature(Page& page);
void generate(Page& page);
void cache(Page& page);
void training(Page& page);
void endToEnd(Page& page);
void recap(Page& page);
void question(Page& page);
void course(Page& page);

} // namespace attnlab::lessons::decoder
