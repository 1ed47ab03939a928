#pragma once

// The pieces that explanations are built from.

#include "core/trace/explain.h"
#include "core/trace/tape.h"

namespace attnlab {

Operand constantOperand(const char* symbol, double value);
Operand parameterEntry(const char* symbol, const Tensor& tensor, int row, int column);
Operand parameterColumn(const char* symbol, const Tensor& tensor, int column);
Operand parameterRow(const char* symbol, const Tensor& tensor, int row, int focus);

Explanation explained(Operation operation, Message summary, std::vector<Operand> operands = {},
                      Nonlinearity function = Nonlinearity::Identity);
Explanation byWhatIf(Message summary, float value);

/// Reads operands from the tape, on behalf of one cell.
class OperandFinder {
public:
    OperandFinder(const Tape& tape, Cell cell)
        : tape_(tape), site_(cell.site), row_(cell.row), column_(cell.column) {}

protected:
    /// Another stage of the cell's layer and head.
    Site sibling(Stage stage) const { return siteOf(headOf(site_), stage); }
    HeadAttention attention() const { return tape_.attentionOf(headOf(site_)); }

    Operand cellOf(const char* symbol, Site site, int row, int column) const;
    Operand sameCellOf(const char* symbol, Site site) const { return cellOf(symbol, site, row_, column_); }
    Operand rowOf(const char* symbol, Site site, int row, int focus = -1) const;
    Operand columnOf(const char* symbol, Site site) const;

    Explanation pixel() const;
    /// For any row but the class token's.
    Explanation interpolated(const recipe::Interpolated& positions) const;
    Explanation pooled(Site input) const;

    const Tape& tape_;
    Site site_;
    int row_;
    int column_;
};

/// For the stages from Products to Weights, which are derived and so have no recipe.
Explanation explainAttention(const Tape& tape, Cell cell);

} // namespace attnlab
