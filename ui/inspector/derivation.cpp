#include "ui/inspector/derivation.h"

#include <numeric>

namespace attnlab {

void Derivation::addStrip(const QString& symbol, std::vector<float> values, QStringList names,
                          std::vector<Cell> cells) {
    entries[symbol] = std::move(names);
    sheet.strips.push_back({.symbol = symbol.toStdString(),
                            .origin = Operand::Origin::Trace,
                            .values = std::move(values),
                            .cells = std::move(cells)});
}

void Derivation::addLine(const QString& line, const QString& arithmetic, double value) {
    sheet.working.push_back({line.toStdString(), arithmetic.toStdString(), value});
}

double Derivation::addMean(const QString& line, const std::vector<float>& values) {
    const auto count = static_cast<int>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const auto term = [&](int index) { return formatTerm(values[index]); };
    addLine(line, '(' + formatSeries(count, term, "+") + ") / " + QString::number(count), mean);
    return mean;
}

bool Derivation::uses(Cell cell) const {
    const auto holds = [&](const Operand& operand) { return std::ranges::count(operand.cells, cell) > 0; };
    return std::ranges::any_of(sheet.strips, holds) || std::ranges::any_of(sheet.numbers, holds);
}

QString formatTerm(double value) {
    return value < 0 ? '(' + formatOperand(value) + ')' : formatOperand(value);
}

QString formatSeries(int count, const std::function<QString(int)>& term, const QString& sign, int most) {
    QStringList terms;
    if (count > most)
        terms = {term(0), "…", term(count - 1)};
    else
        for (int index = 0; index < count; ++index)
            terms << term(index);
    return terms.join(' ' + sign + ' ');
}

} // namespace attnlab
