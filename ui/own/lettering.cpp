#include "ui/own/lettering.h"

#include "ui/figures/labels.h"

#include <QFontMetricsF>

namespace attnlab::own {
namespace {

QFont faceOf(const Lettering& lettering) {
    QFont font = fontFor(lettering.style);
    if (lettering.monospaced)
        font.setFamilies(QStringList{"DejaVu Sans Mono", "Menlo", "Consolas", "Noto Sans Mono CJK SC"} +
                         font.families());
    font.setItalic(lettering.italic);
    return font;
}

} // namespace

double Lettering::widthOf(const QString& text) const {
    const QString shown = drawable(text);
    return italic || monospaced ? QFontMetricsF(faceOf(*this)).horizontalAdvance(shown)
                                : textWidth(shown, style);
}

void Lettering::write(Shapes& shapes, const QString& text, QPointF origin) const {
    if (italic || monospaced) {
        drawOutlines(shapes, text, origin);
        addClearText(shapes, text, origin);
    } else if (const QString shown = drawable(text); !shown.trimmed().isEmpty()) {
        shapes.push_back(TextMark{shown, origin, style, widthOf(shown)});
    }
}

void Lettering::drawOutlines(Shapes& shapes, const QString& text, QPointF origin) const {
    const QString shown = drawable(text);
    QPainterPath outline;
    outline.setFillRule(Qt::WindingFill);
    outline.addText(origin, faceOf(*this), shown);
    if (!outline.isEmpty())
        shapes.push_back(PathMark{outline, {.fill = style.colour}});
}

void Lettering::addClearText(Shapes& shapes, const QString& text, QPointF origin) const {
    if (const QString shown = drawable(text); !shown.trimmed().isEmpty())
        shapes.push_back(TextMark{shown, origin, {style.size, Qt::transparent, style.bold}, widthOf(shown)});
}

} // namespace attnlab::own
