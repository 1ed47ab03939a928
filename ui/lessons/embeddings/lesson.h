#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::embeddings {

Chapter lesson();

void tokens(Page& page);
void oneHotRows(Page& page);
void similarity(Page& page);
void lookup(Page& page);
void contexts(Page& page);
void wordMap(Page& page);
void batch(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::embeddings
