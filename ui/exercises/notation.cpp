#include "ui/exercises/notation.h"

#include "ui/figures/table.h"
#include "ui/words/i18n.h"

#include <QRegularExpression>

#include <cmath>

namespace attnlab::exercises {
namespace {

int decimalsNeeded(double value) {
    int decimals = 0;
    while (decimals < decimalsKept && std::abs(std::remainder(value, std::pow(10, -decimals))) > 1e-7)
        ++decimals;
    return decimals;
}

QString withDecimals(double value, int decimals) {
    // Figures shorten a million, but a count must show every digit.
    return std::isnan(value) ? "?"
           : value >= 1e6    ? QString::number(value, 'f', decimals)
                             : formatNumber(value, decimals);
}

} // namespace

QString written(double value) {
    return withDecimals(value, decimalsNeeded(value));
}

QStringList writtenCells(const PreciseMatrix& values) {
    int decimals = 0;
    for (Eigen::Index i = 0; i < values.size(); ++i)
        decimals = std::max(decimals, decimalsNeeded(values(i)));
    QStringList cells;
    for (Eigen::Index i = 0; i < values.size(); ++i)
        cells << withDecimals(values(i), decimals);
    return cells;
}

QString letterOf(qsizetype part) {
    return QString("(%1)").arg(QChar(static_cast<char16_t>(u'a' + part)));
}

QString heading(const Sheet& sheet, qsizetype exercise) {
    return asText(exercise + 1) + ". " + sheet.exercises[exercise].title;
}

QString cellName(const Part& part, int row, int column) {
    const Grid& grid = part.answer;
    QStringList names{part.label};
    if (grid.values.rows() > 1)
        names << grid.rows.value(row, i18n("row %1", row));
    if (grid.values.cols() > 1)
        names << grid.columns.value(column, i18n("column %1", column));
    return asPlainText(names.join(", "));
}

QString instructions() {
    return i18n("Round to three decimals at each step. A count must be exact, and any other number is right "
                "if it is within 0.01. Vectors are rows, and positions, rows and columns count from 0.");
}

QString noteOnWorking() {
    return i18n("These answers were worked at full precision, so yours may differ in the last decimal.");
}

QList<Run> runsOf(const QString& text) {
    static const QRegularExpression script(R"(([_^])\{([^}]*)\})");
    QList<Run> runs;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : script.globalMatch(text)) {
        runs.append({text.mid(done, match.capturedStart() - done)});
        runs.append(
            {match.captured(2), match.captured(1) == "_" ? Run::Level::Subscript : Run::Level::Superscript});
        done = match.capturedEnd();
    }
    return runs << Run{text.mid(done)};
}

QString asHtml(const QString& text) {
    QString html;
    for (const Run& run : runsOf(text))
        html += QString(run.level == Run::Level::Base        ? "%1"
                        : run.level == Run::Level::Subscript ? "<sub>%1</sub>"
                                                             : "<sup>%1</sup>")
                    .arg(run.text.toHtmlEscaped());
    return html;
}

QString asPlainText(const QString& text) {
    QString plain;
    for (const Run& run : runsOf(text)) {
        if (run.level == Run::Level::Base)
            plain += run.text;
        else
            plain += (run.level == Run::Level::Subscript ? '_' : '^') +
                     (run.text.size() == 1 ? run.text : '(' + run.text + ')');
    }
    return plain;
}

} // namespace attnlab::exercises
