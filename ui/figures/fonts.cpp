#include "ui/figures/fonts.h"

#include "ui/figures/labels.h"

#include <QFontMetricsF>
#include <QTextLayout>
#include <QThreadStorage>

#include <map>

namespace attnlab {
namespace {

const QFontMetricsF& metricsFor(const TextStyle& style) {
    // Qt's own storage: at exit, its font caches are gone before thread_local objects are.
    static QThreadStorage<std::map<std::pair<int, bool>, QFontMetricsF>> ofEachThread;
    auto& known = ofEachThread.localData();
    const auto found = known.find({style.size, style.bold});
    if (found != known.end())
        return found->second;
    return known.emplace(std::pair(style.size, style.bold), fontFor(style)).first->second;
}

} // namespace

QStringList fontFamilies() {
    // Latin first, or English gets full-width quotes. WenQuanYi, unlike Noto CJK, stays searchable in PDF.
    return {"Noto Sans", "WenQuanYi Micro Hei", "Noto Sans Math", "PingFang SC", "Microsoft YaHei"};
}

QFont fontFor(const TextStyle& style) {
    QFont font(fontFamilies());
    font.setPixelSize(style.size);
    // At Bold, Qt would thicken the Chinese font, which has one weight, until its strokes run together.
    font.setWeight(style.bold ? QFont::Weight(QFont::Bold - 1) : QFont::Normal);
    // Unhinted text has the same width at every scale, so one layout serves the screen and every export.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

double textWidth(const QString& text, const TextStyle& style) {
    return metricsFor(style).horizontalAdvance(drawable(text));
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
    return metricsFor(style).elidedText(drawable(text), Qt::ElideRight, width);
}

TextStyle fitted(const QStringList& texts, TextStyle style, double width) {
    const double needed = widest(texts, style);
    if (needed > width)
        style.size = std::max(textSize::smallest, static_cast<int>(style.size * width / needed));
    return style;
}

QStringList wrapped(const QString& text, const TextStyle& style, double width) {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QStringList lines;
    for (const QString& paragraph : drawable(text).split('\n')) {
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

} // namespace attnlab
