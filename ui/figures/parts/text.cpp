#include "ui/figures/parts/text.h"

#include "ui/figures/labels.h"
#include "ui/figures/typeset.h"

#include <QTransform>
#include <QtMath>

namespace attnlab {
namespace {

constexpr double baselineBelowMiddle = 0.35;
constexpr double lineSpacing = 1.32;
/// Latin Modern looks smaller than the sans text beside it.
constexpr double inlineMathScale = 1.2;

double leftEdge(double x, double width, Qt::Alignment align) {
    return align & Qt::AlignLeft ? x : align & Qt::AlignRight ? x - width : x - width / 2;
}

TextStyle resolved(const Part& part, TextStyle style) {
    if (!style.colour.isValid())
        style.colour = part.theme().text;
    return style;
}

QRectF addTypeset(const Part& part, const QString& tex, const Typeset& set, QPointF origin) {
    QMap<QRgb, QPainterPath> byColour;
    for (const Typeset::Stroke& stroke : set.strokes)
        byColour[stroke.colour.rgba()].addPath(stroke.path.translated(origin));
    const QRectF bounds(origin.x(), origin.y() - set.ascent, set.width, set.ascent + set.descent);
    QPainterPath extent;
    extent.addRect(bounds);
    const Part formula = part.sub(tex);
    formula.add(PathMark{extent, {}, tex});
    for (auto entry = byColour.begin(); entry != byColour.end(); ++entry) {
        entry->setFillRule(Qt::WindingFill);
        // A hairline around the glyphs keeps their thin strokes visible on a projector.
        const QColor colour = QColor::fromRgba(entry.key());
        formula.add(PathMark{*entry, {.fill = colour, .stroke = colour, .width = 0.3}});
    }
    return bounds;
}

QRectF drawLines(const Part& part, const QString& text, const QRectF& area, TextStyle style,
                 Qt::Alignment align, bool mayCut) {
    const auto room = [&] {
        return std::max(1, static_cast<int>(area.height() / (lineSpacing * style.size)));
    };
    // A title that was enlarged for a hall gives that up before it is cut.
    const int smallest =
        mayCut ? textSize::smallest : std::max(textSize::smallest, std::min(style.size, textSize::title) - 4);
    const int wanted = style.size;
    QStringList lines = wrapped(text, style, area.width());
    while (lines.size() > room() && style.size > smallest) {
        --style.size;
        lines = wrapped(text, style, area.width());
    }
    if (!mayCut && (lines.size() > room() || (wanted == textSize::caption && style.size < wanted)))
        part.figure().cutShort << text;
    if (lines.size() > room()) {
        lines.resize(room());
        lines.last() += "…";
    }
    const double pitch = lineSpacing * style.size;
    const double spare = area.height() - pitch * static_cast<double>(lines.size());
    double y = area.top() + pitch / 2 +
               (align & Qt::AlignBottom    ? spare
                : align & Qt::AlignVCenter ? spare / 2
                                           : 0);
    const double x = align & Qt::AlignRight     ? area.right()
                     : align & Qt::AlignHCenter ? area.center().x()
                                                : area.left();
    const Qt::Alignment horizontal = align & Qt::AlignHorizontal_Mask ? align : Qt::AlignLeft;
    QRectF bounds;
    for (const QString& line : lines) {
        bounds |= drawLabel(part, line, {x, y}, style, horizontal, area.width() + 1);
        y += pitch;
    }
    return bounds;
}

} // namespace

QRectF drawLabel(const Part& part, const QString& text, QPointF at, TextStyle style, Qt::Alignment align,
                 double maxWidth) {
    const QString shown = maxWidth > 0 ? elided(drawable(text), style, maxWidth) : drawable(text);
    const double width = textWidth(shown, style);
    const double left = leftEdge(at.x(), width, align);
    if (!shown.trimmed().isEmpty())
        part.add(
            TextMark{shown, {left, at.y() + baselineBelowMiddle * style.size}, resolved(part, style), width});
    return {left, at.y() - 0.6 * style.size, width, 1.2 * style.size};
}

QRectF drawRotatedLabel(const Part& part, const QString& text, QPointF at, double degrees, TextStyle style) {
    const QPointF origin =
        at + QTransform().rotate(degrees).map(QPointF(0, baselineBelowMiddle * style.size));
    const TextMark mark{drawable(text), origin, resolved(part, style), textWidth(text, style), degrees};
    part.add(mark);
    return mark.outline().boundingRect();
}

QRectF drawFormula(const Part& part, const QString& tex, QPointF at, TextStyle style, Qt::Alignment align) {
    const Typeset set = typeset(tex, style.size, resolved(part, style).colour, part.theme());
    return addTypeset(part, tex, set, {leftEdge(at.x(), set.width, align), at.y() + 0.27 * style.size});
}

QRectF drawMathLabel(const Part& part, const QString& text, QPointF at, TextStyle style,
                     Qt::Alignment align) {
    const QStringList pieces = text.split('$');
    QList<Typeset> sets;
    double width = 0;
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        sets << (i % 2 == 0 ? Typeset{.width = textWidth(pieces[i], style)}
                            : typeset(pieces[i], inlineMathScale * style.size, resolved(part, style).colour,
                                      part.theme()));
        width += sets.last().width;
    }
    double x = leftEdge(at.x(), width, align);
    QRectF bounds;
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        bounds |= i % 2 == 0
                      ? drawLabel(part, pieces[i], {x, at.y()}, style, Qt::AlignLeft)
                      : addTypeset(part, pieces[i], sets[i], {x, at.y() + baselineBelowMiddle * style.size});
        x += sets[i].width;
    }
    return bounds;
}

QRectF drawParagraph(const Part& part, const QString& text, const QRectF& area, TextStyle style,
                     Qt::Alignment align) {
    return drawLines(part, text, area, style, align, false);
}

QRectF drawSentence(const Part& part, const QString& text, const QRectF& area, TextStyle style,
                    Qt::Alignment align) {
    return drawLines(part, text, area, style, align, true);
}

QRectF drawBadge(const Part& part, const QString& text, QPointF at, const QColor& colour,
                 Qt::Alignment align) {
    const TextStyle style{textSize::smallest, colour, true};
    const double width = textWidth(text, style) + 24;
    const QRectF pill(leftEdge(at.x(), width, align), at.y() - 13, width, 26);
    part.add(BoxMark{pill, {.fill = part.theme().tint(colour)}, 13});
    drawLabel(part, text, pill.center(), style);
    return pill;
}

QString inQuotes(const QString& text, int maxCharacters) {
    const TextStyle style{textSize::caption};
    return "“" + elided(text, style, 0.55 * style.size * maxCharacters) + "”";
}

} // namespace attnlab
