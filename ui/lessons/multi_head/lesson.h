#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::multi_head {

Chapter lesson();

void problem(Page& page);
void oneQuery(Page& page);
void pocket(Page& page);
void split(Page& page);
void scores(Page& page);
void patterns(Page& page);
void join(Page& page);
void mute(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::multi_head
