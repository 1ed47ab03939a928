#include "core/trace/operands.h"

namespace attnlab {

Operand constantOperand(const char* symbol, double value) {
    return {.symbol = symbol, .values = {static_cast<float>(value)}};
}

Operand parameterEntry(const char* symbol, const Tensor& tensor, int row, int column) {
    return {symbol, Operand::Origin::Parameter, {tensor.at(row, column)}, -1, {}, tensor.name(), row, column};
}

Operand parameterColumn(const char* symbol, const Tensor& tensor, int column) {
    Operand operand{symbol, Operand::Origin::Parameter, {}, -1, {}, tensor.name(), -1, column};
    for (int row = 0; row < tensor.rows(); ++row)
        operand.values.push_back(tensor.at(row, column));
    return operand;
}

Operand parameterRow(const char* symbol, const Tensor& tensor, int row, int focus) {
    Operand operand = parameterColumn(symbol, tensor.transposed(), row);
    operand.focus = focus;
    std::swap(operand.row, operand.column);
    return operand;
}

Explanation explained(Operation operation, Message summary, std::vector<Operand> operands,
                      Nonlinearity function) {
    return {
        .operation = operation, .function = function, .operands = std::move(operands), .summary = summary};
}

Explanation byWhatIf(Message summary, float value) {
    return explained(Operation::WhatIf, std::move(summary), {constantOperand("v", value)});
}

Operand OperandFinder::cellOf(const char* symbol, Site site, int row, int column) const {
    return {symbol, Operand::Origin::Trace, {tape_.row(site, row)(column)}, -1, {{site, row, column}}};
}

Operand OperandFinder::rowOf(const char* symbol, Site site, int row, int focus) const {
    const Vector values = tape_.row(site, row);
    Operand operand{symbol, Operand::Origin::Trace, {values.begin(), values.end()}, focus};
    for (int column = 0; column < values.size(); ++column)
        operand.cells.push_back({site, row, column});
    return operand;
}

Operand OperandFinder::columnOf(const char* symbol, Site site) const {
    const Matrix values = tape_.read(site, 0, tape_.rows(site));
    Operand operand{symbol, Operand::Origin::Trace};
    for (int row = 0; row < values.rows(); ++row) {
        operand.values.push_back(values(row, column_));
        operand.cells.push_back({site, row, column_});
    }
    return operand;
}

} // namespace attnlab
