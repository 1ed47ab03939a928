#pragma once

// The shapes that a formula is built of. Lengths are in the units of the pen's size.

#include "ui/figures/typeset.h"

#include <vector>

namespace attnlab::formulas {

using Box = Typeset;

struct Pen {
    double size = 1;
    QColor colour;
};

/// The height of a fraction's bar and of a minus sign, as a share of the size.
constexpr double axisHeight = 0.25;

/// Adds `box` with its baseline's left end at (x, y).
void put(Box& into, const Box& box, double x, double y = 0);
Box beside(std::initializer_list<Box> boxes);
Box onAxis(const Box& box, const Pen& pen);
Box stretched(const Box& box, double across, double down);

Box lettersOf(const QString& text, const Pen& pen);
Box barOf(double width, const Pen& pen);
Box arrowOf(double width, bool toTheRight, const Pen& pen);
/// Its point is above for one that stands over something.
Box lyingBrace(double width, bool over, const Pen& pen);

/// Centred over and under the base, which keeps its baseline. Either may be empty.
Box stacked(const Box& base, const Box& over, const Box& under, double gap);
Box withScripts(const Box& base, const Box& above, const Box& below, const Pen& pen);
Box fractionOf(const Box& top, const Box& bottom, bool withBar, bool displayed, const Pen& pen);
Box rootOf(const Box& inside, const Box& index, const Pen& pen);
Box framed(const Box& inside, const Pen& pen);

/// A bracket that reaches `half` above and below the axis. Empty for ".".
Box bracketOf(const QString& character, double half, const Pen& pen);
/// How far brackets around `box` must reach.
double reachOf(const Box& box, const Pen& pen);

struct Columns {
    QString alignments = "c"; ///< l, c or r for each, repeated as needed.
    double gap = 1;
    bool paired = false; ///< Each odd column follows its neighbour with no gap, as in aligned equations.
};

Box tableOf(const std::vector<std::vector<Box>>& rows, const Columns& columns, const Pen& pen);

} // namespace attnlab::formulas
