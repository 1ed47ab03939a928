#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::self_attention {

Chapter lesson();

void problem(Page& page);
void chain(Page& page);
void context(Page& page);
void matchmaking(Page& page);
void projections(Page& page);
void products(Page& page);
void allScores(Page& page);
void scaling(Page& page);
void weighing(Page& page);
void blending(Page& page);
void formula(Page& page);
void pocket(Page& page);
void trained(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::self_attention
