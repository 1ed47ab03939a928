#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::seq2seq {

Chapter lesson();

void problem(Page& page);
void overview(Page& page);
void encoder(Page& page);
void context(Page& page);
void decoder(Page& page);
void bottleneck(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::seq2seq
