#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::language_models {

Chapter lesson();

void problem(Page& page);
void masks(Page& page);
void merges(Page& page);
void blank(Page& page);
void nextToken(Page& page);
void sampling(Page& page);
void cutOffs(Page& page);
void lens(Page& page);
void block(Page& page);
void chat(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::language_models
