#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::decoder {

Chapter lesson();

void shifted(Page& page);
void unmasked(Page& page);
void mask(Page& page);
void wrongMasks(Page& page);
void padding(Page& page);
void cross(Page& page);
void generate(Page& page);
void probabilities(Page& page);
void training(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::decoder
