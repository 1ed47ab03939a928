#pragma once

#include "ui/own/lines.h"

namespace attnlab::own {

/// Blocks that are laid out one under another.
struct Flow {
    Shapes shapes;
    double height = 0;
    QList<double> pictureHeights;
};

struct FlowStyle {
    int size = 30; ///< Of plain words. Headings, code and gaps follow it.
    bool centred = false;
    bool middle = false; ///< Spare room goes above it as well as below.
};

/// From the top of `place` downwards, as far as they need.
Flow flowOf(const markdown::Blocks& blocks, const QRectF& place, FlowStyle style, Materials& materials);

/// In the height of `place` if they can be: pictures give way first, and then the words, down to `smallest`.
Flow fittedFlowOf(const markdown::Blocks& blocks, const QRectF& place, FlowStyle style, int smallest,
                  Materials& materials);

} // namespace attnlab::own
