#pragma once

// The lesson's running example: the first eight tokens of a text, in a decoder.

#include "core/math/cost/tiles.h"
#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::cost {

constexpr int exampleLength = 8;
constexpr int lastRow = exampleLength - 1;
constexpr int tileSize = 4;

struct Example {
    ModelPtr model;
    TracePtr trace;
    std::vector<Token> words; ///< Without the dot that marks a space, which plays no part in this lesson.

    QString quoted(int token) const { return inQuotes(labelOf(words[token]), 12); }
};

/// A sentence in the pack's language that tiny-gpt cuts into short, whole words, and whose tiles
/// can be checked by hand as they are rounded.
QString fixedExample(const Page& page);
/// On the open checkpoint or tiny-gpt. A text that is too short is repeated.
Example runExample(Page& page);
/// The same for a step that shows only the model's shape.
ModelInfo shapeShown(Page& page);
Token withoutSpaceMark(Token word);
/// Without its owner or folder.
QString shortNameOf(const ModelInfo& model);

/// Even when each is rounded to hundredths.
bool addsUpToOne(const Vector& weights);

/// The last query of the head that shows a running softmax best.
struct TiledRow {
    Table scores;
    Table values;
    Table outputs;
    std::vector<FoldedTile> tiles;
    int column = 0; ///< The one of the values that is followed.

    /// Each of a tile's powers times its value in that column.
    PreciseMatrix terms(int tile) const;
};

/// Names the head in the footer.
TiledRow tiledRow(Page& page, const Example& example);

} // namespace attnlab::lessons::cost
