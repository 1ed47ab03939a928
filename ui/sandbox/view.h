#pragma once

#include "ui/slides/step.h"

namespace attnlab {

const Chapter& sandboxChapter();

} // namespace attnlab
