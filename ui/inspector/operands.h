#pragma once

#include "ui/figures/figure.h"
#include "ui/inspector/sheet.h"

namespace attnlab {

/// A row for each strip and one for the single numbers, or a row for each number if there are no strips.
int operandRows(const Sheet& sheet);

/// A click on an operand that comes from the trace adds its cell to `trail`.
void drawOperands(const Part& part, const QRectF& area, const Trace& trace, const Sheet& sheet,
                  const std::vector<Cell>& trail);

/// A piece of a line of working, as it was drawn.
struct DrawnWorking {
    std::size_t line = 0; ///< Its index in Sheet::working.
    QString text;
    QRectF place;
    TextStyle style;
};

/// Lets the operands in the arithmetic be clicked, as they can in their strips.
void linkWorking(const Part& part, const QList<DrawnWorking>& pieces, const Trace& trace, const Sheet& sheet,
                 const std::vector<Cell>& trail);

} // namespace attnlab
