#pragma once

// Finding the heads that have a habit.

#include "core/trace/head_measures.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::circuits {

/// The open checkpoint, or else tiny-gpt, reading the scene's sentence. It has two tokens at least.
TracePtr sentenceRun(Page& page);

struct ScoredHead {
    Head head;
    double score = 0;
};

/// Every head of a decoder, the one with most of a habit first.
std::vector<ScoredHead> headsBy(const Page& page, const TracePtr& trace, WeightMeasure::Type habit);

QString nameOfHead(Head head);
inline QColor previousColour(const Theme& theme) {
    return accent(theme, 0);
}
inline QColor inductionColour(const Theme& theme) {
    return accent(theme, 1);
}

} // namespace attnlab::lessons::circuits
