#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::attention {

Chapter lesson();

void problem(Page& page);
void everyState(Page& page);
void query(Page& page);
void scores(Page& page);
void softmax(Page& page);
void context(Page& page);
void chooseWord(Page& page);
void repeat(Page& page);
void wordOrder(Page& page);
void compare(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::attention
