#pragma once

#include "tests/ui/support/scenes.h"

namespace attnlab::test {

/// Those of its figure, and also: text that is illegible once the page is scaled to the PageSetup, a sentence
/// that lacks tokens with no mark, and an export that says "click".
QStringList layoutFaults(const Slide& slide, const PageSetup& setup);

/// A sentence of exactly 16 tokens, not counting its end token.
QString sixteenTokens(const QString& pair);

/// Fails on any layout fault of a step. It tries both languages, with a short and a 16-token sentence, in the
/// window, in a 4:3 hall and in a paper's column. In the window it also tries a one-word and a very long
/// sentence, the other pair, the answer, and each control at its extremes.
void checkLayoutOf(const QString& step);

} // namespace attnlab::test
