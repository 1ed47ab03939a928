#pragma once

// The parts that only the decoder's figures need.

#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::decoder {

using encoder::spanning;

Node label(const QString& text, const QColor& colour, bool bold = false);
/// The same for a name that holds a formula.
Node roleName(const QString& text, const QColor& colour);
/// The name by which a token of the "source", the "input" or the "output" glides from step to step.
QString glideName(const char* line, int index);

/// A word of the translation in the source's language, if the pack has it.
QString meaningOf(const Page& page, const Token& token);
/// That as a small note, or nothing.
Node glossOf(const Page& page, const Token& token);

struct WordCell {
    enum class Tone { Tinted, Solid };

    QColor colour;
    Tone tone = Tone::Tinted;
    bool lasting = false; ///< On a crowded axis it becomes a chip, and the others become plain blocks.
};

/// A token that fills its column of a token axis, so that rows of them make a grid.
Node wordCellOf(const Token& token, const WordCell& style);

/// Calls `addRow` for each of `total` rows, or for the first, the last and those near `focus`, marking the
/// gaps.
void addKeptRows(TokenAxis& axis, int total, int focus, const std::function<void(int row)>& addRow);

/// The last few tokens up to `row`, after a "…" if some are left out.
struct WrittenSoFar {
    WrittenSoFar(const Theme& theme, const Trace& trace, int row, const QColor& newest,
                 int size = wordSize::label);

    int first = 0; ///< The row of chips[0].
    Nodes chips;
    Node line;
};

/// The softmax of each row of `scores`, with its arithmetic.
Table workedSoftmax(const Matrix& scores);
/// "0.41 = 0.19 + 0.13 + 0.09".
QString sumWorking(const Vector& terms);

/// "une 99%" for each candidate of a row, the written one strong. `stage` is Probabilities or Logits.
std::vector<RankedBar> candidateBars(Page& page, const TracePtr& trace, int row, int count,
                                     Stage stage = Stage::Probabilities);
/// To a tenth of a per cent, and never as none or all.
QString shareText(double share);

Anchor aroundAll(const Nodes& parts);
/// A block over the links before it, with its name at its left or right end.
Link bandOver(const Anchor& place, const QString& text, const QColor& colour, Qt::Alignment end);
/// From the right of `from`, down the gap after `frame`, and up into `to` from below.
Link fedBack(const Anchor& from, const Anchor& frame, const Anchor& to, const QColor& colour);

} // namespace attnlab::lessons::decoder
