#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons {

/// A run of the pair's pocket model: width 8, two heads, one layer a side, and at most six tokens.
struct Pocket {
    ModelPtr model;
    TracePtr trace;
    QString sentence;
};

/// Runs it on the sentence that the lecturer puts together from its word list, and adds the controls for
/// that. Until then, each place has its first word, or the one that is among `opening`.
Pocket runPocket(Page& page, const Intervention& whatIf = {}, const QStringList& opening = {});

} // namespace attnlab::lessons
