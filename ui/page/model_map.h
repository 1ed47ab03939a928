#pragma once

#include "ui/figures/layout/node.h"
#include "ui/page/step.h"

namespace attnlab {

/// "You are here": the model in small, with these parts lit. It is the RNN's if one of its parts is.
Node modelMap(ModelParts lit);

} // namespace attnlab
