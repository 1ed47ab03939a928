#pragma once

#include <QColor>

namespace attnlab {

struct Theme {
    bool dark = false;
    QColor background;
    QColor panel; ///< Boxes and bars that sit on the background.
    QColor text;
    QColor muted; ///< Secondary text and arrows.
    QColor rule;
    QColor query;
    QColor key;
    QColor value;
    QColor weight;
    QColor changed; ///< What-ifs, and tokens that the model doesn't know.
    QColor negative;
    QColor positive;
    QColor zero; ///< Where the colour scales start.

    /// A pale wash of `colour`, to put text on.
    QColor tint(const QColor& colour, double strength = 0.12) const;
};

const Theme& lightTheme();
const Theme& darkTheme();

QColor mix(const QColor& from, const QColor& to, double share);
QColor withAlpha(QColor colour, double alpha);
/// Black or white, whichever reads better on `fill`.
QColor inkOn(const QColor& fill);

} // namespace attnlab
