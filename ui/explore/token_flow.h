#pragma once

#include "ui/page/drawing.h"

namespace attnlab::explore {

/// Tokens set like text: in the direction of their script, and on to the next line.
struct TokenFlow {
    int size = 0;
    double lineHeight = 0;
    QList<QRectF> boxes; ///< From the top left of the first line.
    int lines = 1;

    TokenFlow(const QStringList& tokens, double width, int textSize, double below);

    double height() const { return lines * lineHeight; }
};

/// As large as fits, and with a line `below` each token while there is room.
TokenFlow flowInto(const QSizeF& room, const QStringList& tokens, int largest, double below);

/// Calls `draw(index, box)` for the lines that fit around the token `focus`, and counts those left out.
void drawFlow(const Part& part, QRectF area, const TokenFlow& flow, int focus,
              const std::function<void(int, const QRectF&)>& draw);

} // namespace attnlab::explore
