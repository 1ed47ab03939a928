#include "ui/inspector/sheet.h"

#include "ui/figures/labels.h"
#include "ui/figures/table.h"
#include "ui/inspector/names.h"
#include "ui/words/i18n.h"

#include <cmath>

namespace attnlab {
namespace {

Operand termsOf(const Operand& left, const Operand& right) {
    Operand terms{.symbol = left.symbol + " × " + right.symbol, .values = left.values};
    for (std::size_t i = 0; i < terms.values.size(); ++i)
        terms.values[i] *= right.values[i];
    return terms;
}

void addOperands(Sheet& sheet, const Explanation& explanation) {
    const bool dot = explanation.operation == Operation::Dot;
    for (std::size_t index = 0; const Operand& operand : explanation.operands) {
        if (operand.values.size() > 1 || operand.focus >= 0 || (dot && index < 2))
            sheet.strips.push_back(operand);
        else if (operand.origin != Operand::Origin::Constant)
            sheet.numbers.push_back(operand);
        if (++index == 2 && dot)
            sheet.strips.push_back(termsOf(explanation.operands[0], operand));
    }
}

/// Adds the dot product and what makes a score of it. Returns the score's explanation.
Explanation addScore(Sheet& sheet, const Trace& trace, Cell cell) {
    cell.site.stage = Stage::Scores;
    Explanation score = explain(trace, cell);
    if (score.operation == Operation::Sum) {
        const Explanation product = explain(trace, score.operand("x")->cells.front());
        addOperands(sheet, product);
        sheet.steps.push_back(*score.operand("x"));
        sheet.working = product.working;
    }
    if (const Operand* bias = score.operand("y")) {
        sheet.numbers.push_back(*bias);
        sheet.numbers.back().symbol = i18n("bias").toStdString();
    }
    sheet.working.push_back({i18n("score").toStdString(),
                             score.working.empty() ? "" : score.working.back().arithmetic, score.result});
    return score;
}

void addWeight(Sheet& sheet, const Trace& trace, const Explanation& weight) {
    const Explanation score = addScore(sheet, trace, weight.cell);
    if (score.operation != Operation::Sum)
        sheet.summary = i18n(score.summary);
    else
        sheet.summary.prepend(i18n(score.summary) + ' ');
    addOperands(sheet, weight);
    sheet.strips.back().symbol = i18n("scores").toStdString();
    for (WorkingLine line : weight.working) {
        line.name = asText(line.name).replace("(x", '(' + i18n("scores")).toStdString();
        sheet.working.push_back(line);
    }
    if (!weight.working.empty())
        sheet.working.back().name = i18n("weight").toStdString();
}

} // namespace

Sheet sheetFor(const Trace& trace, Cell cell) {
    const Explanation explanation = explain(trace, cell);
    const Site site = cell.site;
    Sheet sheet{cellTitle(trace, cell), i18n(explanation.summary)};
    if (site.stage == Stage::Weights)
        sheet.heading =
            i18n("How much %1 attends to %2", quotedAmong(labelsOf(trace.queries(site.kind)), cell.row, 13),
                 quotedAmong(labelsOf(trace.keys(site.kind)), cell.column, 13));
    if (site.stage == Stage::Weights && explanation.operation == Operation::Softmax) {
        addWeight(sheet, trace, explanation);
    } else if (site.stage == Stage::Scores) {
        addScore(sheet, trace, cell);
    } else {
        addOperands(sheet, explanation);
        sheet.working = explanation.working;
    }
    if (sheet.working.empty())
        sheet.working.push_back({cellTitle(trace, cell).toStdString(), "", explanation.result});
    return sheet;
}

int tellingEntry(const Sheet& sheet, std::size_t strip) {
    if (sheet.strips[strip].focus >= 0)
        return sheet.strips[strip].focus;
    const bool hasTerms = sheet.strips.size() > 2 && sheet.strips[2].symbol.find("×") != std::string::npos;
    const std::vector<float>& values = sheet.strips[hasTerms && strip < 2 ? 2 : strip].values;
    return static_cast<int>(std::ranges::max_element(values, {}, [](float x) { return std::abs(x); }) -
                            values.begin());
}

QString formatOperand(double value) {
    if (!std::isfinite(value))
        return formatNumber(value);
    return (value < 0 ? "−" : "") + QString::number(std::abs(value), 'g', 4);
}

} // namespace attnlab
