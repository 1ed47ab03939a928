#pragma once

#include <QRectF>
#include <QStringList>

namespace attnlab::explore {

/// Tokens set in lines as their script runs: from the left, or for Arabic and Hebrew from the right.
struct SetText {
    int size = 0;
    double below = 0; ///< Room under each token, for its number.
    double lineHeight = 0;
    int lines = 0;
    QStringList labels;  ///< Shortened if wider than a line.
    QList<QRectF> boxes; ///< From the top left of the first line.

    SetText(const QStringList& tokens, double width, int textSize, double roomBelow);

    double height() const { return lines * lineHeight; }
    int lineOf(int token) const { return qRound(boxes[token].top() / lineHeight); }
};

} // namespace attnlab::explore
