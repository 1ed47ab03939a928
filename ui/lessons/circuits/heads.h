#pragma once

// Finding the heads that have a habit.

#include "core/trace/head_measures.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::circuits {

/// The scene's sentence. In place of the course's running example, tiny-gpt gets one whose tokens are whole
/// words, and on which its heads' habits are plain.
QString sentenceOf(Page& page);
/// The open checkpoint, or else tiny-gpt, reading that. It has two tokens at least.
TracePtr sentenceRun(Page& page);

struct ScoredHead {
    Head head;
    double score = 0;
};

/// Every head of a decoder, the one with most of a habit first.
std::vector<ScoredHead> headsBy(const Page& page, const TracePtr& trace, WeightMeasure::Type habit);

/// An arc from the query to each token that it reads, as thick as its weight.
void addArcs(Page& page, const Vector& weights, const Nodes& tokens, int query, const QColor& colour,
             double highest);

QString nameOfHead(Head head);
inline QColor previousColour(const Theme& theme) {
    return accent(theme, 0);
}
inline QColor inductionColour(const Theme& theme) {
    return accent(theme, 1);
}

} // namespace attnlab::lessons::circuits
