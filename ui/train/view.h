#pragma once

#include "ui/page/step.h"

namespace attnlab {

const Chapter& trainChapter();

} // namespace attnlab
