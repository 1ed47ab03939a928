#pragma once

// What this lesson's steps share.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::encoder {

/// A slider over the tokens, which starts on the first word from the middle on.
int chooseWord(Page& page, const SelfAttentionRun& stack);
/// The words around `token`, with that one in a chip. A click on another chooses it, if `chooses`.
Nodes wordsAround(const std::vector<Token>& tokens, int token, const QColor& colour, bool chooses = true);
/// A token's name beside its point. A punctuation mark is in quotes, so that it can't be taken for a point.
Node pointName(const Token& token, const TextStyle& style);
/// Says in a figure that its model and sentence are not those of the page before.
Node pocketNote(double widest);
/// Whether a step shows the pack's example, which makes its point better than the running one. It opens on
/// that while the running example is up and `suits`; `choice` offers "example" and "typed".
bool showsExample(Page& page, const Choice& choice, bool suits = true);
/// As wide as `across` and as high as `down`.
Anchor spanning(const Anchor& across, const Anchor& down);

QColor feedForwardColour(const Theme& theme);
/// The standard deviation, as layer normalisation takes it.
double spreadOf(const Vector& row);

/// Tokens as two rows of dots, with a line wherever one above depends on one below.
Node wiringOf(int tokens, bool allToAll, const QColor& colour, QSizeF size);

struct SpreadStyle {
    QColor colour;
    double low = 0; ///< The range that it has room for, numbers included.
    double high = 1;
    double unit = 20; ///< The height of a 1.
    double pitch = 50;
    QStringList workings; ///< Each number's arithmetic.
};

/// A few numbers, each with its bar, on a band of one standard deviation around their mean.
Node spreadBarsOf(const Vector& values, const SpreadStyle& style);

} // namespace attnlab::lessons::encoder
