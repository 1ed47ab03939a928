#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::self_attention {

Chapter lesson();

void matchmaking(Page& page);
void projections(Page& page);
void products(Page& page);
void scaling(Page& page);
void rowSums(Page& page);
void blending(Page& page);
void trained(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::self_attention
