#include "ui/exercises/marking.h"

#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"
#include "ui/words/typed_text.h"

#include <QRegularExpression>

#include <cmath>

namespace attnlab::exercises {
namespace {

/// Not by normalising all of it, which would turn 2² into 22 and 1½ into 11/2.
QString inAscii(const QString& text) {
    QString ascii;
    for (const QChar character : text) {
        if (character.decompositionTag() == QChar::Wide)
            ascii += character.decomposition();
        else if (character.decompositionTag() == QChar::Fraction)
            ascii += ' ' + character.decomposition();
        else
            ascii += character;
    }
    static const QRegularExpression dash("[−‐‑‒–—﹣]");
    return ascii.replace(dash, "-").replace(u'。', '.').replace(u'⁄', '/').simplified();
}

std::optional<double> readUnsigned(QString text, bool isCount) {
    static const QRegularExpression thousands(R"(^[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$)");
    static const QRegularExpression separator("[, ']");
    static const QRegularExpression decimal(R"(^(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$)");
    if (isCount && thousands.match(text).hasMatch())
        text.remove(separator);
    text.replace(',', '.');
    return decimal.match(text).hasMatch() ? std::optional(text.toDouble()) : std::nullopt;
}

using Readings = QList<std::optional<double>>;

QList<qsizetype> cellsUnlike(const PreciseMatrix& values, const Readings& readings, double allowedError) {
    QList<qsizetype> cells;
    for (qsizetype i = 0; i < readings.size(); ++i)
        if (readings[i] && std::abs(*readings[i] - values(i)) > allowedError + 1e-9)
            cells << i;
    return cells;
}

Verdict markPart(const Part& part, qsizetype index, const QStringList& typed) {
    using enum Verdict::Outcome;
    Readings readings;
    QList<qsizetype> empty, unreadable;
    for (qsizetype i = 0; i < part.answer.values.size(); ++i) {
        readings << readTyped(typed.value(i), part.counts);
        if (!readings.last())
            (typed.value(i).trimmed().isEmpty() ? empty : unreadable) << i;
    }
    if (!unreadable.isEmpty())
        return {Unreadable, index, unreadable};
    const QList<qsizetype> wrong = cellsUnlike(part.answer.values, readings, part.allowedError());
    if (wrong.isEmpty())
        return {empty.isEmpty() ? Right : Unfinished, index, empty};
    for (const Slip& slip : part.slips)
        if (cellsUnlike(slip.values, readings, part.allowedError()).isEmpty())
            return {Wrong, index, wrong, slip.hint};
    return {Wrong, index, wrong};
}

} // namespace

std::optional<double> readTyped(QString text, bool isCount) {
    static const QRegularExpression form(
        R"(^(?<sign>[-+]?) ?(?:(?<whole>\d+) (?=\d+/\d+$))?(?<top>[^/%]+?)(?: ?/ ?(?<bottom>[^/%]+)| ?(?<percent>%))?$)");
    if (text.size() > longestTypedNumber)
        return std::nullopt;
    text = inAscii(text);
    const QRegularExpressionMatch match = form.match(text);
    const std::optional<double> top = readUnsigned(match.captured("top"), isCount);
    const std::optional<double> bottom =
        !match.captured("bottom").isEmpty()
            ? readUnsigned(match.captured("bottom"), isCount)
            : std::optional(match.captured("percent").isEmpty() ? 1.0 : 100.0);
    if (!top || !bottom || *bottom == 0)
        return std::nullopt;
    return (match.captured("sign") == "-" ? -1 : 1) * (match.captured("whole").toDouble() + *top / *bottom);
}

Verdict mark(const Exercise& exercise, const QList<QStringList>& typed) {
    using enum Verdict::Outcome;
    Verdict whole;
    for (qsizetype i = 0; i < exercise.parts.size(); ++i) {
        const Verdict verdict = markPart(exercise.parts[i], i, typed.value(i));
        if (verdict.outcome == Wrong || verdict.outcome == Unreadable)
            return verdict;
        if (whole.outcome == Right)
            whole = verdict;
    }
    return whole;
}

QString messageFor(Verdict::Outcome outcome, qsizetype part) {
    switch (outcome) {
    case Verdict::Outcome::Unfinished:
        return i18n("Nothing is wrong so far, but step %1 is not filled in.", letterOf(part));
    case Verdict::Outcome::Unreadable:
        return i18n("Step %1 has something that isn’t a number. Type it like 0.25, −3 or 1/4.",
                    letterOf(part));
    case Verdict::Outcome::Wrong:
        return i18n("Step %1 is the first that went wrong.", letterOf(part));
    case Verdict::Outcome::Right:
        break;
    }
    return i18n("Every step is right.");
}

} // namespace attnlab::exercises
