#pragma once

// What the kinds share: small matrices, and the lines of a worked answer.

#include "ui/exercises/exercise.h"

namespace attnlab::exercises {

PreciseMatrix numbers(std::initializer_list<double> row);
/// To and from the core's functions that work in float, without the noise of its last digits.
Matrix inFloat(const PreciseMatrix& values);
PreciseMatrix fromFloat(const Matrix& values);
/// The index of the largest, row by row.
int indexOfLargest(const PreciseMatrix& values);

Part choiceOf(const QString& label, const QStringList& choices, int right, const QString& reason);
/// A step whose answer is one whole number, worked out by `sum`.
Part countOf(const QString& label, int count, const QString& sum);

/// h_{0}, h_{1}, …
QStringList indexed(const QString& symbol, int count);
/// “ = 3”, or “ ≈ 0.333” for a number that is rounded.
QString comesTo(double value);
/// The same for a row: “ = [1, 2]”.
QString comesTo(const PreciseMatrix& row);
/// “[1, 2]”.
QString listed(const PreciseMatrix& row);
/// “1 + (−2)”.
QString sumOf(const PreciseMatrix& row);
/// “1×2 + 3×(−4)”, for two rows or columns.
QString sumOfProducts(const PreciseMatrix& a, const PreciseMatrix& b);

struct AfterProduct {
    QString divisor;
    PreciseMatrix added;
};

/// A line for each number of `result`, which is A·B and then `after`.
QStringList productWorking(const QString& symbol, const PreciseMatrix& A, const PreciseMatrix& B,
                           const PreciseMatrix& result, const AfterProduct& after = {});
/// Two lines for each row.
QStringList softmaxWorking(const PreciseMatrix& scores);

/// Whether eˢ is of a size to work with: none is huge, and each row's sum is at least 1.
bool suitsSoftmax(const PreciseMatrix& scores);

} // namespace attnlab::exercises
