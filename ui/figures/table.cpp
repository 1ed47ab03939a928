#include "ui/figures/table.h"

#include "ui/words/i18n.h"
#include "ui/words/typed_text.h"

#include <cmath>

namespace attnlab {

bool isQueryByKey(Stage stage) {
    return stage == Stage::Products || stage == Stage::Scores || stage == Stage::Weights;
}

bool Origin::shows(const Pin& pin) const {
    const Site other = pin.cell.site;
    const bool linked =
        headOf(other) == headOf(site) && isQueryByKey(other.stage) && isQueryByKey(site.stage);
    return pin.source == source && (other == site || linked);
}

std::optional<QPoint> Origin::find(const std::optional<Pin>& pin) const {
    if (!pin || !shows(*pin))
        return std::nullopt;
    const auto place = [](const QList<int>& kept, const QList<QList<int>>& words, int index) {
        for (int word = 0; word < words.size(); ++word)
            if (words[word].contains(index))
                return word;
        return kept.isEmpty() ? index : static_cast<int>(kept.indexOf(index));
    };
    const QPoint found(place(columns, columnPieces, pin->cell.column), place(rows, rowPieces, pin->cell.row));
    return found.x() < 0 || found.y() < 0 ? std::nullopt : std::optional(found);
}

bool Table::isMasked(int row, int column) const {
    return values(row, column) == -INFINITY || (masked.size() > 0 && masked(row, column));
}

QString labelOf(const Token& token) {
    const QString text = asText(token.text);
    if (token.unknown)
        return "⟨" + text + "?⟩";
    // In a figure, a dot stands for a space and for nothing else.
    const bool dotted = token.continues && text.size() > 1 && text[0] == u'·' && text[1] != u'·';
    return dotted ? "##" + text.mid(1) : text;
}

QStringList labelsOf(const std::vector<Token>& tokens) {
    QStringList labels;
    for (const Token& token : tokens)
        labels << labelOf(token);
    return labels;
}

QString formatNumber(double value, int decimals) {
    if (std::isnan(value))
        return "NaN";
    const double size = std::abs(value);
    if (decimals < 0)
        decimals = size < 9.995 ? 2 : size < 99.95 ? 1 : 0;
    const QString digits = std::isinf(value) ? QString("∞")
                           : size >= 1e6     ? QString::number(size, 'g', 2)
                                             : QString::number(size, 'f', decimals);
    const bool readsAsZero = std::isfinite(value) && digits.toDouble() == 0;
    return value < 0 && !readsAsZero ? "−" + digits : digits;
}

QString formatPercent(double share) {
    return formatNumber(100 * share, share > 0 && share < 0.0095 ? 1 : 0) + '%';
}

QString formatShape(const Matrix& matrix) {
    return QString("%1 × %2").arg(matrix.rows()).arg(matrix.cols());
}

double parseNumber(const QString& text) {
    if (text.size() > longestTypedNumber)
        throw Error("A number may have at most %1 characters.", longestTypedNumber);
    QString plain = inPlainWidths(text).trimmed();
    // A fraction such as ½ may follow only a sign: 1½ would become 11/2.
    if (!plain.isEmpty() && plain.back().decompositionTag() == QChar::Fraction &&
        QStringList{"", "+", "-", "−"}.contains(plain.chopped(1)))
        plain = plain.chopped(1) + plain.back().decomposition();
    plain.replace("−", "-").replace("。", ".").replace(',', '.').replace("⁄", "/");
    const auto part = [](const QString& digits) {
        bool valid = false;
        const double number = digits.toDouble(&valid);
        return valid && std::isfinite(number) ? number : NAN;
    };
    const double divisor = plain.contains('/') ? part(plain.section('/', 1)) : 1;
    const double value = divisor == 0 ? NAN : part(plain.section('/', 0, 0)) / divisor;
    if (!(std::abs(value) <= 1e6))
        throw Error("“%1” is not a number between −1000000 and 1000000.", text);
    return value;
}

} // namespace attnlab
