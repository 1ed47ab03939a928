#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::circuits {

Chapter lesson();

void problem(Page& page);
void previousToken(Page& page);
void sink(Page& page);
void explanation(Page& page);
void induction(Page& page);
void twoHeads(Page& page);
void mute(Page& page);
void sudden(Page& page);
void oneLayer(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::circuits
