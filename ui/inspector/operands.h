#pragma once

#include "ui/figures/figure.h"
#include "ui/inspector/derivation.h"

namespace attnlab {

/// What the inspector shows, and the way that led there.
struct Inspection {
    const Trace& trace;
    std::vector<Cell> trail;
    QString firstName; ///< What the breadcrumb calls the trail's start.
    Sheet sheet;
    QString place;
    EntryNames entries;
};

/// A row for each strip and one for the single numbers, or a row for each number if there are no strips.
int operandRows(const Sheet& sheet);

/// A click on an operand that comes from the trace adds its cell to the trail.
void drawOperands(const Part& part, const QRectF& area, const Inspection& inspection);

/// A piece of a line of working, as it was drawn.
struct DrawnWorking {
    std::size_t line = 0; ///< Its index in Sheet::working.
    QString text;
    QRectF place;
    TextStyle style;
};

/// Lets the operands in the arithmetic be clicked, as they can in their strips.
void linkWorking(const Part& part, const QList<DrawnWorking>& pieces, const Inspection& inspection);

} // namespace attnlab
