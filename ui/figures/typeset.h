#pragma once

#include "ui/figures/theme.h"

#include <QList>
#include <QPainterPath>

namespace attnlab {

/// Glyph outlines with the baseline at y = 0, starting at x = 0.
struct Typeset {
    struct Stroke {
        QPainterPath path;
        QColor colour;
    };

    QList<Stroke> strokes;
    double width = 0;
    double ascent = 0;
    double descent = 0;
};

/// Sets a small part of TeX's math: letters (italic), digits, any Unicode symbol (α, ×, ·, −), groups,
/// `_` and `^`, \frac{}{}, \sqrt{}, \sum, \text{} (upright), and the spaces `\,`, `\;` and \quad.
/// \q{}, \k{}, \v{} and \w{} take the colour of query, key, value and weight; \m{} is muted; \pos{} and
/// \neg{} are the ends of the signed scale. For the program's own formulas, never for users' text.
Typeset typeset(const QString& tex, double size, const QColor& colour, const Theme& theme);

} // namespace attnlab
