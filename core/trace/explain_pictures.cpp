// The arithmetic of a picture's first stages, and of what a classifier reads.

#include "core/trace/operands.h"

namespace attnlab {

Explanation OperandFinder::pixel() const {
    return explained(Operation::Given,
                     row_ == 0
                         ? Message("The class token has no pixels.")
                         : Message("One colour of one pixel of the patch, after resizing and normalising."));
}

Explanation OperandFinder::interpolated(const recipe::Interpolated& positions) const {
    Operand weights{.symbol = "k"};
    Operand entries{.symbol = "E"};
    for (const GridTap tap : bicubicTaps(positions.from, positions.to, row_ - 1)) {
        weights.values.push_back(tap.weight);
        entries.values.push_back(positions.table.at(1 + tap.index, column_));
    }
    return explained(
        Operation::Dot,
        Message("A bicubic blend of the 16 nearest positions, which were learned on a grid of %1 × %2.",
                positions.from.rows, positions.from.columns),
        {weights, entries});
}

Explanation OperandFinder::pooled(Site input) const {
    const int width = tape_.columnsOf(input).second;
    if (column_ < width)
        return explained(Operation::Copy, Message("The classifier reads the first token's last vector."),
                         {cellOf("x", input, 0, column_)});
    const int patches = tape_.rows(input) - 1;
    Operand column = OperandFinder(tape_, {input, 0, column_ - width}).columnOf("x", input);
    column.values.erase(column.values.begin());
    column.cells.erase(column.cells.begin());
    return explained(
        Operation::Dot, Message("The mean of the %1 patches' last vectors.", patches),
        {{.symbol = "k", .values = std::vector(patches, 1 / static_cast<float>(patches))}, column});
}

} // namespace attnlab
