#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

struct ChipOptions {
    QColor colour; ///< Frames and tints the chip; neutral if left out.
    int size = 26; ///< At most: it shrinks, and then elides, to fit.
    bool bold = false;
};

/// A token in a rounded box. One that the model doesn't know has a dashed frame.
void drawChip(const Part& part, const QRectF& rect, const Token& token, ChipOptions options = {});
void drawChip(const Part& part, const QRectF& rect, const QString& text, ChipOptions options = {});

/// The pitch at which these tokens' chips can be read, and no less than `atLeast`.
double chipPitch(const std::vector<Token>& tokens, double atLeast = 44);

struct TokenRowOptions {
    double height = 44;
    int size = 26;
    int chosen = -1;
    QColor chosenColour;
    std::function<Edit(int index)> click;
};

/// Chips centred on `y`, one per slot. Tokens out of view are counted in 36 units on either side.
void drawTokenRow(const Part& part, const Slots& places, double y, const std::vector<Token>& tokens,
                  const TokenRowOptions& options = {});

/// For a row that shows only some tokens: a bar for each token of the whole sentence (as high as its weight,
/// if given) and a frame around those in view. Draws nothing when all are in view.
void drawSentenceOverview(const Part& part, const QRectF& rect, const Slots& places,
                          const Vector& weights = {}, const std::function<Edit(int index)>& click = {});

} // namespace attnlab
