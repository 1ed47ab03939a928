#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::encoder {

Chapter lesson();

void problem(Page& page);
void diagram(Page& page);
void pocket(Page& page);
void residual(Page& page);
void normalisation(Page& page);
void widening(Page& page);
void layers(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::encoder
