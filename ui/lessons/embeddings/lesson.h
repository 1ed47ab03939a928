#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::embeddings {

Chapter lesson();

void problem(Page& page);
void tokens(Page& page);
void oneHotRows(Page& page);
void pocketTable(Page& page);
void lookup(Page& page);
void batch(Page& page);
void similarity(Page& page);
void wordMap(Page& page);
void contexts(Page& page);
void recap(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::embeddings
