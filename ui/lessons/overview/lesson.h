#pragma once

#include "ui/slides/step.h"

namespace attnlab::lessons::overview {

Chapter lesson();

void translation(Page& page);
void model(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::overview
