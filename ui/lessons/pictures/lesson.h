#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::pictures {

Chapter lesson();

void problem(Page& page);
void patches(Page& page);
void embedding(Page& page);
void model(Page& page);
void positions(Page& page);
void grid(Page& page);
void classToken(Page& page);
void patch(Page& page);
void recap(Page& page);
void question(Page& page);
void course(Page& page);

} // namespace attnlab::lessons::pictures
