#pragma once

#include "ui/page/slide.h"

namespace attnlab {

/// What whoever reads a model's run on `text` must know. The same for every figure and every command.
QList<Notice> noticesOn(const Trace& trace, const QString& text);

} // namespace attnlab
