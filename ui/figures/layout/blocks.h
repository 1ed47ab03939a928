#pragma once

#include "ui/figures/layout/words.h"

namespace attnlab {

/// A colour that is none of query, key, value or weight: for heads, groups and the two halves of a model.
QColor accent(const Theme& theme, int index);
inline QColor encoderColour(const Theme& theme) {
    return accent(theme, 0);
}
inline QColor decoderColour(const Theme& theme) {
    return accent(theme, 1);
}

struct BlockStyle {
    QSizeF size{0, 44}; ///< At least: it grows around its label. On a crowded token axis it narrows.
    bool solid = false; ///< Filled with its colour, not tinted.
    bool dashed = false;
    bool hatched = false;
    int textSize = wordSize::label;
};

/// A plain block in its role's colour: a layer, or a vector or matrix of which only the shape matters. Its
/// label may hold $formulas$, and be empty. On a crowded token axis only the focus keeps its label.
Node blockOf(const QString& label, const QColor& colour, const BlockStyle& style = {});
/// "+", "×" or "?" in a ring.
Node ringOf(const QString& sign, const QColor& colour = {});
/// "×", "=" or "+" between two parts.
Node signOf(const QString& tex);
/// An arrow from the part before it to the part after, with what it does beside it. It points right in a
/// row and down in a column; `backwards` turns it round.
Node stepArrow(const QString& label = {}, bool backwards = false, const QColor& colour = {});

} // namespace attnlab
