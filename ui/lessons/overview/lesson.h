#pragma once

#include "ui/page/step.h"

namespace attnlab::lessons::overview {

Chapter lesson();

void translation(Page& page);
void model(Page& page);
void question(Page& page);

} // namespace attnlab::lessons::overview
