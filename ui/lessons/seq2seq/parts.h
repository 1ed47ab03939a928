#pragma once

// What the two lessons on recurrent networks have in common.

#include "ui/lessons/common/controls.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::seq2seq {

constexpr Site encoderStates{Kind::Encoder, Stage::State};
constexpr Site decoderStates{Kind::Decoder, Stage::State};
/// Of a state's numbers, before "…".
constexpr int numbersShown = 4;

/// A sentence with more tokens than this has no room for numbers in every column.
constexpr int mostRoomyTokens = 9;

bool isWord(const Token& token);
/// The last whole word, or the first token if there is none.
int lastWordOf(const std::vector<Token>& tokens);
inline QString quoted(const Token& token) {
    return inQuotes(labelOf(token), 14);
}
/// The end of what the decoder wrote before `word`, as running text.
QString writtenBefore(const Trace& trace, int word);

/// What a wrong translation means, in the source's language; no node if the pack doesn't say.
Node glossOf(const Page& page, const QString& translation);
/// May hold $formulas$.
Node labelIn(const QColor& colour, const QString& text, bool bold = false);
/// The encoder if it `reads`, else the decoder: a block that narrows towards the context vector.
Node halfOfModel(const Theme& theme, bool reads, QSizeF size);
void noteNumbersShown(Page& page, const Table& states);
/// Small arrows from each part to the next on its right.
void addChain(Page& page, const Nodes& parts, const QColor& colour = {});
/// Bold arrows from each part to the next, whether they stand in a row or a column.
void addFlow(Page& page, const Nodes& parts);
/// A bold arrow up from the encoder's last state, and into the context vector from whichever side is near.
Link handover(const Anchor& state, const Anchor& context, const QColor& colour);
/// The likeliest tokens after a row, with the written one strong.
std::vector<RankedBar> candidateBars(Page& page, const TracePtr& trace, int row, int count);

/// A translation as running text, cut if it rambles. Words that `reference` lacks are red.
Node markedAgainst(const Theme& theme, const Trace& trace, const QString& reference, int size);
/// The same for any text in this language.
Node markedAgainst(const Theme& theme, const QString& text, const std::string& language,
                   const QString& reference, int size);
/// Text in which what stands *between stars* is red.
Node starredText(const Theme& theme, const QString& text, int size);
/// The translation before a what-if, over the one after it.
Node beforeAndAfter(const Theme& theme, const Trace& original, const Trace& changed);

} // namespace attnlab::lessons::seq2seq
