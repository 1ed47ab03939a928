#pragma once

// What this lesson's steps share.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::encoder {

/// A slider over the tokens, which starts on the first word from the middle on.
int chooseWord(Page& page, const Stack& stack);
/// The words around `token`, with that one in a chip. A click on another chooses it, if `chooses`.
Nodes wordsAround(const std::vector<Token>& tokens, int token, const QColor& colour, bool chooses = true);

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
