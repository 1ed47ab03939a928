#pragma once

#include "ui/figures/layout/node.h"

namespace attnlab {

struct StackOptions {
    double gap = 16;
    /// Across the stack. If left out, the parts' centres line up: a titled matrix's is that of its cells.
    Qt::Alignment align;
    int centreOn = -1; ///< The part whose centre is the whole stack's.
    bool wraps = true; ///< On a narrow page, a row that doesn't fit becomes a column.
};

/// From left to right.
Node rowOf(Nodes parts, const StackOptions& options = {.gap = 24});
/// From top to bottom.
Node columnOf(Nodes parts, const StackOptions& options = {});
/// As words in a paragraph: as many on a line as fit.
Node flowOf(Nodes parts, double gap = 8, Qt::Alignment align = Qt::AlignHCenter);

/// Empty room along its row or column, which grows up to `most`: for ribbons and arcs.
Node space(double least, double most = 0);
/// `part`, in room of at least this size: for what changes as a slider moves, and must not shift the rest.
Node atLeast(QSizeF size, Node part);
/// `part`, offered no more than this.
Node atMost(QSizeF size, Node part);
/// `wide` on a slide, and `narrow` in a paper's column.
Node byWidth(Node wide, Node narrow);

struct PanelOptions {
    QColor colour; ///< Frames and tints it; a quiet card if left out.
    double padding = 16;
    bool dashed = false;
    int copies = 1; ///< More look like a stack of cards: "× 2".
};

Node panelOf(Node part, const PanelOptions& options = {});

} // namespace attnlab
