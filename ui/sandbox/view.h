#pragma once

#include "ui/page/step.h"

namespace attnlab {

const Chapter& sandboxChapter();

} // namespace attnlab
