#pragma once

#include "ui/figures/layout/node.h"

namespace attnlab {

/// The sizes of text in a laid-out figure, before it is zoomed to fill its stage.
namespace wordSize {
constexpr int token = 26;
constexpr int label = 22;
constexpr int number = 20;
constexpr int note = 18;
} // namespace wordSize

/// One line of plain text, so safe for what users type. On a token axis it is turned on end if need be.
Node textOf(const QString& text, TextStyle style = {wordSize::label});
/// One line with formulas between dollar signs: "states $h_j$". Not for users' text.
Node mathOf(const QString& text, TextStyle style = {wordSize::label});
/// See typeset() for the language.
Node formulaOf(const QString& tex, TextStyle style = {30});
/// Plain text that wraps, at `widest` or sooner.
Node paragraphOf(const QString& text, TextStyle style = {wordSize::label}, double widest = 560,
                 Qt::Alignment align = Qt::AlignHCenter);

/// A token as a bare word. Special tokens are muted, and one that the model doesn't know is marked.
Node wordOf(const Token& token, TextStyle style = {wordSize::token});

struct ChipStyle {
    QColor colour; ///< Frames and tints it; neutral if left out.
    bool bold = false;
    bool dashed = false;
    int size = wordSize::token;
};

/// A token in a rounded box.
Node chipOf(const Token& token, const ChipStyle& style = {});
Node chipOf(const QString& text, const ChipStyle& style = {});

/// `part` under a heading, which may hold $formulas$, and over a quiet note. It lines up by `part`'s centre.
Node titled(const QString& heading, Node part, const QColor& colour = {}, const QString& note = {});
/// Small, muted text that wraps.
Node noteOf(const QString& text, double widest = 560);

/// Stands for tokens that a figure leaves out.
Node gapMark(int count);
QString gapText(int count);

/// A line's width at any size, from one measurement: unhinted text scales evenly.
class LineWidth {
public:
    LineWidth(const QString& text, bool bold = false);
    double at(int size) const { return perUnit_ * size; }

private:
    double perUnit_;
};

/// A token's label, cut short if it is longer than any real word.
QString shortLabel(const QString& label);

} // namespace attnlab
