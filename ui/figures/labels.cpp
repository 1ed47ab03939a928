#include "ui/figures/labels.h"

#include <QFontMetricsF>
#include <QHash>
#include <QMap>
#include <QThreadStorage>

namespace attnlab {
namespace {

constexpr char16_t firstBeyondLatin = 0x250;

/// XML forbids most of these, and their width depends on which fallback fonts Qt has loaded so far.
bool isControl(char32_t code) {
    return QChar::category(code) == QChar::Other_Control || code == 0xFFFE || code == 0xFFFF;
}

bool isDrawable(char32_t code) {
    if (isControl(code))
        return false;
    const bool variationSelector = (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0xE0100 && code <= 0xE01EF);
    if (code < firstBeyondLatin || variationSelector || QChar::isSpace(code) || QChar::isNonCharacter(code) ||
        QChar::category(code) == QChar::Other_Format)
        return true;
    static QThreadStorage<QHash<char32_t, bool>> ofEachThread;
    QHash<char32_t, bool>& known = ofEachThread.localData();
    if (!known.contains(code))
        known[code] = QFontMetricsF(fontFor({})).inFontUcs4(code);
    return known[code];
}

/// Ways to cut labels whose beginnings are alike, the easier to read first.
enum class Cut { Middle, AroundDifference };

/// `alike` is sorted, so a label has most in common with its neighbours there.
QString cutAmong(const QStringList& alike, qsizetype index, Cut cut, const TextStyle& style, double width) {
    const QString& label = alike[index];
    if (cut == Cut::Middle)
        return QFontMetricsF(fontFor(style)).elidedText(label, Qt::ElideMiddle, width);
    qsizetype shared = 0;
    for (const qsizetype other : {index - 1, index + 1})
        if (other >= 0 && other < alike.size())
            shared =
                std::max<qsizetype>(shared, std::ranges::mismatch(label, alike[other]).in1 - label.begin());
    qsizetype start = std::max<qsizetype>(0, shared - 2);
    if (start > 0 && label[start].isLowSurrogate())
        --start;
    return elided(start > 0 ? "…" + label.mid(start) : label, style, width);
}

/// The sorted groups of labels that have the same cut.
QList<QStringList> readingAlike(const QMap<QString, QString>& cuts) {
    QMap<QString, QStringList> byCut;
    for (auto entry = cuts.begin(); entry != cuts.end(); ++entry)
        byCut[*entry] << entry.key();
    QList<QStringList> groups = byCut.values();
    groups.removeIf([](const QStringList& group) { return group.size() < 2; });
    return groups;
}

} // namespace

QString drawable(const QString& text) {
    if (std::ranges::all_of(text, [](QChar unit) { return isDrawable(unit.unicode()); }))
        return text;
    QString shown;
    for (const char32_t code : text.toUcs4())
        shown += isDrawable(code)  ? QString::fromUcs4(&code, 1)
                 : isControl(code) ? QString(' ')
                                   : QString::asprintf("⟨U+%04X⟩", static_cast<uint>(code));
    return shown;
}

QStringList shortened(const QStringList& labels, const TextStyle& style, double width) {
    QMap<QString, QString> cuts;
    for (const QString& label : labels)
        if (textWidth(label, style) > width + 0.01)
            cuts[drawable(label)] = elided(label, style, width);
    if (cuts.isEmpty())
        return labels;
    for (const Cut cut : {Cut::Middle, Cut::AroundDifference})
        for (const QStringList& alike : readingAlike(cuts))
            for (qsizetype i = 0; i < alike.size(); ++i)
                cuts[alike[i]] = cutAmong(alike, i, cut, style, width);
    for (int count = 0; const QStringList& alike : readingAlike(cuts)) {
        for (const QString& label : alike) {
            const QString number = '#' + QString::number(++count);
            cuts[label] = elided(label, style, width - textWidth(number, style) - 1) + number;
        }
    }
    QStringList shown;
    for (const QString& label : labels)
        shown << cuts.value(drawable(label), label);
    return shown;
}

QString quotedAmong(const QStringList& labels, int index, int maxCharacters) {
    const TextStyle style{textSize::caption};
    const double width = 0.55 * style.size * maxCharacters;
    const bool fits = textWidth(labels[index], style) <= width;
    return "“" + (fits ? labels[index] : shortened(labels, style, width).at(index)) + "”";
}

} // namespace attnlab
