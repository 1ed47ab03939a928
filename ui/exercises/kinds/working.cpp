#include "ui/exercises/kinds/working.h"

#include "core/math/attention.h"
#include "ui/exercises/notation.h"

#include <cmath>

namespace attnlab::exercises {
namespace {

QString term(double value) {
    const QString text = written(value);
    return text.startsWith(u'−') ? '(' + text + ')' : text;
}

bool isRounded(double value) {
    return std::abs(std::remainder(value, std::pow(10, -decimalsKept))) > 1e-7;
}

} // namespace

PreciseMatrix numbers(std::initializer_list<double> row) {
    return Eigen::Map<const PreciseMatrix>(row.begin(), 1, std::ssize(row));
}

Matrix inFloat(const PreciseMatrix& values) {
    return values.cast<float>();
}

PreciseMatrix fromFloat(const Matrix& values) {
    return values.cast<double>().unaryExpr([](double value) { return std::round(value * 1e5) / 1e5 + 0.0; });
}

int indexOfLargest(const PreciseMatrix& values) {
    return static_cast<int>(std::max_element(values.data(), values.data() + values.size()) - values.data());
}

Part choiceOf(const QString& label, const QStringList& choices, int right, const QString& reason) {
    return {label, {numbers({static_cast<double>(right)})}, {reason}, choices};
}

Part countOf(const QString& label, int count, const QString& sum) {
    const auto value = static_cast<double>(count);
    return {.label = label, .answer = {numbers({value})}, .working = {sum + comesTo(value)}, .counts = true};
}

QStringList indexed(const QString& symbol, int count) {
    QStringList names;
    for (int i = 0; i < count; ++i)
        names << QString("%1_{%2}").arg(symbol).arg(i);
    return names;
}

QString comesTo(double value) {
    return (isRounded(value) ? " ≈ " : " = ") + written(value);
}

QString comesTo(const PreciseMatrix& row) {
    return (std::any_of(row.data(), row.data() + row.size(), isRounded) ? " ≈ " : " = ") + listed(row);
}

QString listed(const PreciseMatrix& row) {
    QStringList cells;
    for (Eigen::Index i = 0; i < row.size(); ++i)
        cells << written(row(i));
    return '[' + cells.join(", ") + ']';
}

QString sumOf(const PreciseMatrix& row) {
    QStringList terms;
    for (Eigen::Index i = 0; i < row.size(); ++i)
        terms << term(row(i));
    return terms.join(" + ");
}

QString sumOfProducts(const PreciseMatrix& a, const PreciseMatrix& b) {
    QStringList terms;
    for (Eigen::Index i = 0; i < a.size(); ++i)
        terms << term(a(i)) + "×" + term(b(i));
    return terms.join(" + ");
}

QStringList productWorking(const QString& symbol, const PreciseMatrix& A, const PreciseMatrix& B,
                           const PreciseMatrix& result, const AfterProduct& after) {
    QStringList lines;
    for (int i = 0; i < result.rows(); ++i) {
        for (int j = 0; j < result.cols(); ++j) {
            QString sum = sumOfProducts(A.row(i), B.col(j));
            if (!after.divisor.isEmpty())
                sum = '(' + sum + ") / " + after.divisor;
            if (after.added.size() > 0)
                sum += " + " + term(after.added(j));
            const QString index = result.rows() > 1 ? QString("%1,%2").arg(i).arg(j) : QString::number(j);
            lines << symbol + "_{" + index + "} = " + sum + comesTo(result(i, j));
        }
    }
    return lines;
}

QStringList softmaxWorking(const PreciseMatrix& scores) {
    const PreciseMatrix weights = softmax<double>(scores);
    QStringList lines;
    for (int i = 0; i < scores.rows(); ++i) {
        const PreciseMatrix powers = scores.row(i).array().exp();
        QStringList terms;
        for (const double score : scores.row(i))
            terms << "e^{" + written(score) + '}';
        lines << terms.join(" + ") + " ≈ " + sumOf(powers) + comesTo(powers.sum())
              << listed(powers) + " / " + written(powers.sum()) + comesTo(weights.row(i));
    }
    return lines;
}

bool suitsSoftmax(const PreciseMatrix& scores) {
    return scores.cwiseAbs().maxCoeff() < 3.1 && scores.rowwise().maxCoeff().minCoeff() > -0.01;
}

} // namespace attnlab::exercises
