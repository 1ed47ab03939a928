#include "ui/figures/fonts.h"

#include "ui/figures/labels.h"

#include <QCache>
#include <QFontMetricsF>
#include <QTextLayout>
#include <QThreadStorage>

namespace attnlab {
namespace {

QFont newFont(int size, bool bold) {
    QFont font(fontFamilies());
    font.setPixelSize(size);
    font.setBold(bold);
    // Unhinted text has the same width at every scale, so one layout serves the screen and every export.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

/// By size and weight. Only a few: while a font lives, Qt frees neither its glyphs nor its fallbacks.
struct RecentFonts : QCache<std::pair<int, bool>, QFont> {
    RecentFonts() : QCache(16) {}
};

struct TextQuery {
    QString text;
    int size = 0;
    bool bold = false;
    double width = 0;

    bool operator==(const TextQuery&) const = default;
};

std::size_t qHash(const TextQuery& query, std::size_t seed) {
    return qHashMulti(seed, query.text, query.size, query.bold, query.width);
}

/// Shaping is most of a layout's time, and layouts ask about the same few words again and again.
template <class Shape>
auto shapedOnce(const TextQuery& query, const Shape& shape) {
    using Answer = decltype(shape());
    constexpr int mostCharacters = 200'000;
    constexpr int charactersPerEntry = 50;
    thread_local QCache<TextQuery, Answer> known(mostCharacters);
    if (const Answer* answer = known.object(query))
        return *answer;
    Answer answer = shape();
    known.insert(query, new Answer(answer), query.text.size() + charactersPerEntry);
    return answer;
}

QStringList brokenIntoLines(const QString& text, const TextStyle& style, double width) {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QStringList lines;
    for (const QString& typed : text.split('\n')) {
        const QString paragraph = drawable(typed);
        QTextLayout layout(paragraph, fontFor(style));
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            lines << paragraph.mid(line.textStart(), line.textLength()).trimmed();
        }
        layout.endLayout();
    }
    return lines;
}

} // namespace

QStringList fontFamilies() {
    // Latin first: full-width quotation marks leave holes, in Chinese too.
    return {"Noto Sans",   "Noto Sans Math",  "Noto Sans CJK SC",
            "PingFang SC", "Microsoft YaHei", "WenQuanYi Micro Hei"};
}

QFont fontFor(const TextStyle& style) {
    // Qt's own storage: at exit, its font caches are gone before thread_local objects are.
    static QThreadStorage<RecentFonts> ofEachThread;
    RecentFonts& recent = ofEachThread.localData();
    const std::pair key(style.size, style.bold);
    if (!recent.contains(key))
        recent.insert(key, new QFont(newFont(style.size, style.bold)));
    return *recent.object(key);
}

double textWidth(const QString& text, const TextStyle& style) {
    return shapedOnce({text, style.size, style.bold},
                      [&] { return QFontMetricsF(fontFor(style)).horizontalAdvance(drawable(text)); });
}

double widest(const QStringList& texts, const TextStyle& style) {
    double width = 0;
    for (const QString& text : texts)
        width = std::max(width, textWidth(text, style));
    return width;
}

QString elided(const QString& text, const TextStyle& style, double width) {
    if (textWidth(text, style) <= width + 0.01)
        return text;
    return QFontMetricsF(fontFor(style)).elidedText(drawable(text), Qt::ElideRight, width);
}

TextStyle fitted(const QStringList& texts, TextStyle style, double width) {
    const double needed = widest(texts, style);
    if (needed > width)
        style.size = std::max(textSize::smallest, static_cast<int>(style.size * width / needed));
    return style;
}

QStringList wrapped(const QString& text, const TextStyle& style, double width) {
    return shapedOnce({text, style.size, style.bold, width},
                      [&] { return brokenIntoLines(text, style, width); });
}

} // namespace attnlab
