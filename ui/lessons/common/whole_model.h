#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons {

/// The whole Transformer as blocks, from the sentence at the bottom to the next word at the top. `noteOn`
/// gives a few words to stand beside a part, or none. It adds its arrows to the page.
Node wholeModel(Page& page, const Trace& trace, const std::function<QString(ModelPart)>& noteOn);

} // namespace attnlab::lessons
