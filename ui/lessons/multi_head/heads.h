#pragma once

// What this lesson's steps share: a layer's heads, their names and their colours.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::multi_head {

/// Neither punctuation nor a special token.
bool isWord(const Token& token);

/// The pack's sentence for a step, which stands in for the running example, or else the scene's.
struct Sample {
    SelfAttentionRun stack;
    bool isExample = false;
};
Sample chooseSample(Page& page, const QString& name);

/// A slider that starts at layer 1: the heads of a first layer mostly look alike.
int chooseTellingLayer(Page& page, const SelfAttentionRun& stack);

/// One stage of some heads of a layer.
std::vector<Table> tablesOf(Page& page, const SelfAttentionRun& stack, Stage stage, int layer, Span heads);
void noteLayer(Page& page, int layer);

/// The word whose heads look hardest at different words.
int mostDividedWord(const SelfAttentionRun& stack, const std::vector<Table>& weights);

Node headName(const Theme& theme, int head);
QList<QColor> headColours(const Theme& theme, int heads);

Node shapeNote(const Theme& theme, int rows, int columns);

struct SheetStyle {
    QSizeF size;
    Qt::Orientation cuts = Qt::Vertical;
    int litBand = -1;
    int rows = 0; ///< Ruled into this many, one for each token.
    int litRow = -1;
};

/// A matrix of which only the shape matters, in one band for each colour.
Node sheetOf(const QList<QColor>& colours, const SheetStyle& style);

} // namespace attnlab::lessons::multi_head
