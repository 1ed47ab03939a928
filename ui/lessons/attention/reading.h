#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons::attention {

/// Where the decoder looks most for one output word: at a token, or at two that are written as one word.
struct Reading {
    int word = 0;
    Span keys;
    float weight = 0; ///< Of those keys together.
};

Reading readingOf(const Trace& trace, int word);
/// For each source word that the pack lists under `name`, in the output's order: the last output word that
/// reads it most. Articles and the like look ahead to the word after them.
std::vector<Reading> readingsOfExample(const LanguagePack& pack, const QString& name, const Trace& trace);
/// Source tokens as running text.
QString sourceText(const Trace& trace, Span keys);
/// The box around the parts that stand for those tokens.
Anchor anchorOf(const Nodes& parts, Span keys);

} // namespace attnlab::lessons::attention
