#pragma once

#include "core/trace/explain.h"

#include <QString>

namespace attnlab {

/// What the inspector shows of one cell. A weight or a score is worked out all the way from q and k.
struct Sheet {
    QString heading;
    QString summary;
    /// Dot products are followed by the strip of their terms, which has no cells.
    std::vector<Operand> strips;
    std::vector<Operand> numbers; ///< Single operands that are no constants.
    std::vector<Operand> steps;   ///< Numbers of the trace that only the working shows.
    std::vector<WorkingLine> working;
};

Sheet sheetFor(const Trace& trace, Cell cell);

/// The entry of a strip that matters most: the formula's own, or that of a dot product's largest term.
int tellingEntry(const Sheet& sheet, std::size_t strip);

/// Four significant digits, as in the working.
QString formatOperand(double value);

} // namespace attnlab
