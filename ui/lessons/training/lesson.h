#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::training {

Chapter lesson();

void problem(Page& page);
void untrained(Page& page);
void loss(Page& page);
void gradient(Page& page);
void learning(Page& page);
void rates(Page& page);
void noPositions(Page& page);
void noMask(Page& page);
void overfitting(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::training
