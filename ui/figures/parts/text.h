#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

// These return the room they took. `at` is the middle of the line's height, at its left, centre or right.

/// Plain text, so safe for what users type. It is elided to `maxWidth`, if that is given.
QRectF drawLabel(const Part& part, const QString& text, QPointF at, TextStyle style = {},
                 Qt::Alignment align = Qt::AlignHCenter, double maxWidth = 0);

/// Starts at `at` and runs at `degrees` (−90 reads upwards).
QRectF drawRotatedLabel(const Part& part, const QString& text, QPointF at, double degrees,
                        TextStyle style = {});

/// See typeset() for the language.
QRectF drawFormula(const Part& part, const QString& tex, QPointF at, TextStyle style = {.size = 30},
                   Qt::Alignment align = Qt::AlignHCenter);

/// Text with formulas between dollar signs: "states $h_j$". Not for users' text.
QRectF drawMathLabel(const Part& part, const QString& text, QPointF at, TextStyle style = {},
                     Qt::Alignment align = Qt::AlignHCenter);

/// Wrapped text. Where it doesn't fit it shrinks, then is cut short, which is a layout fault.
QRectF drawParagraph(const Part& part, const QString& text, const QRectF& area, TextStyle style = {},
                     Qt::Alignment align = Qt::AlignLeft | Qt::AlignTop);

/// The same for a user's sentence or a translation, which may be of any length: cutting it is no fault.
QRectF drawSentence(const Part& part, const QString& text, const QRectF& area, TextStyle style = {},
                    Qt::Alignment align = Qt::AlignLeft | Qt::AlignTop);

/// Small text on a pill of its colour.
QRectF drawBadge(const Part& part, const QString& text, QPointF at, const QColor& colour,
                 Qt::Alignment align = Qt::AlignHCenter);

/// In quotation marks, and shortened to about `maxCharacters`, for use in a caption.
QString inQuotes(const QString& text, int maxCharacters = 24);

} // namespace attnlab
