#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::multi_head {

Chapter lesson();

void split(Page& page);
void patterns(Page& page);
void oneQuery(Page& page);
void join(Page& page);
void mute(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::multi_head
