#include "ui/export/html/description.h"

#include "ui/words/i18n.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace attnlab::html {
namespace {

constexpr int mostDescribedRows = 16;
/// With more than this, numbers are left to the table's summary and to the cells.
constexpr int mostSpokenNumbers = 32;

/// Without the commands that only colour or space it.
QString spokenFormula(QString tex) {
    static const QRegularExpression styling(R"(\\(?:[qkvwm]|pos|neg|text)(?=\{)|\\[,;]|\\quad|[{}\\])");
    static const QRegularExpression fractionBar(R"(\}\s*\{)");
    return tex.replace(fractionBar, " / ").replace("\\frac", "").replace(styling, " ").simplified();
}

QStringList wordsOf(const Figure& figure) {
    static const QRegularExpression number(R"(^[−+≤≥]?[\d.,∞]+[%°]?$)");
    QStringList words;
    for (const Mark& mark : figure.marks) {
        if (mark.opacity <= 0)
            continue;
        if (const auto* text = std::get_if<TextMark>(&mark.shape))
            words << text->text.trimmed();
        else if (const auto* path = std::get_if<PathMark>(&mark.shape); path && !path->formula.isEmpty())
            words << spokenFormula(path->formula);
    }
    words.removeAll(QString());
    const auto isNumber = [](const QString& word) { return number.match(word).hasMatch(); };
    if (std::ranges::count_if(words, isNumber) > mostSpokenNumbers)
        words.removeIf(isNumber);
    return words;
}

QString largestOfRows(const Table& table) {
    QStringList rows;
    for (int row = 0; row < std::min(table.rows(), mostDescribedRows); ++row) {
        int best = -1;
        for (int column = 0; column < table.columns(); ++column)
            if (std::isfinite(table.values(row, column)) &&
                (best < 0 || table.values(row, column) > table.values(row, best)))
                best = column;
        if (best >= 0)
            rows << table.rowLabels.value(row, asText(row)) + " → " +
                        table.columnLabels.value(best, asText(best)) + ' ' +
                        formatNumber(table.values(row, best));
    }
    return rows.join("; ") + (table.rows() > mostDescribedRows ? "; …" : "");
}

} // namespace

QString descriptionOf(const Slide& slide) {
    QStringList sentences;
    if (!slide.title.isEmpty())
        sentences << i18n("Figure: %1.", slide.title);
    const bool holdsBackAnswer = !slide.answer.isEmpty() && !slide.scene.answerRevealed;
    if (slide.numbers && slide.numbers->columns() > 1 && !holdsBackAnswer)
        sentences << i18n("It shows %1 numbers. The largest of each row: %2.",
                          formatShape(slide.numbers->values), largestOfRows(*slide.numbers));
    if (const QStringList words = wordsOf(slide.figure); !words.isEmpty())
        sentences << i18n("It reads: %1", words.join(' '));
    return sentences.join(' ');
}

} // namespace attnlab::html
