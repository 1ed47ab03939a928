#pragma once

// The parts that only the decoder's figures need.

#include "ui/page/drawing.h"

namespace attnlab::lessons::decoder {

Node label(const QString& text, const QColor& colour, bool bold = false);
/// The same for a name that holds a formula.
Node roleName(const QString& text, const QColor& colour);
/// The name by which a token of the "source", the "input" or the "output" glides from step to step.
QString glideName(const char* line, int index);

/// A column, given from the top down, with a short arrow from each part to the one above it.
Node upwards(const Nodes& parts);

struct WordCell {
    enum class Tone { Faint, Tinted, Solid };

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

/// Writes the numbers of a map's first `rows` rows as large as its cells allow. `cover` fills the masked
/// cells.
Link largeNumbers(const CellsNode& map, const Table& table, int rows, const ColourScale& scale, int decimals,
                  const QColor& cover = {});
Anchor aroundAll(const Nodes& parts);
/// As wide as `across` and as high as `down`.
Anchor spanning(const Anchor& across, const Anchor& down);
/// A labelled block, over the links before it.
Link bandOver(const Anchor& place, const QString& text, const QColor& colour);
/// A stepped frame around the cells of a square map whose key comes after their query.
Link aroundLaterKeys(const CellsNode& map, int tokens, const Ink& ink);
/// A residual path: from `drop` below `sublayer`, round its left or right side, and into `sum`.
Link bypass(const Anchor& sublayer, const Anchor& sum, Side side, const QColor& colour, double drop);
/// From the right of `from`, down the gap after `frame`, and up into `to` from below.
Link fedBack(const Anchor& from, const Anchor& frame, const Anchor& to, const QColor& colour);

} // namespace attnlab::lessons::decoder
