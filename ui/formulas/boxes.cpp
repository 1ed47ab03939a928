#include "ui/formulas/boxes.h"

#include "ui/figures/fonts.h"

#include <QFontMetricsF>
#include <QHash>
#include <QThreadStorage>
#include <QTransform>

#include <algorithm>

namespace attnlab::formulas {
namespace {

constexpr int designSize = 200;
constexpr double lineWeight = 0.045;

Box filled(const QPainterPath& path, double width, const Pen& pen) {
    const QRectF ink = path.boundingRect();
    return {{{path, pen.colour}}, width, -ink.top(), ink.bottom()};
}

Box stroked(const QPainterPath& line, double width, const Pen& pen) {
    QPainterPathStroker stroker;
    stroker.setWidth(lineWeight * pen.size);
    stroker.setJoinStyle(Qt::MiterJoin);
    stroker.setCurveThreshold(0.05);
    return filled(stroker.createStroke(line), width, pen);
}

Box outlinesOf(const QString& text) {
    QFont font(QStringList{"Latin Modern Math", "STIX Two Math", "Cambria Math"} + fontFamilies());
    font.setPixelSize(designSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    QPainterPath path;
    path.addText(0, 0, font, text);
    // A slanted letter may reach past its advance.
    return filled(path, std::max(QFontMetricsF(font).horizontalAdvance(text), path.boundingRect().right()),
                  {});
}

Box mapped(Box box, const QTransform& transform) {
    for (Box::Stroke& stroke : box.strokes)
        stroke.path = transform.map(stroke.path);
    return box;
}

/// Its point is at x = 0, and its ends at x = `depth`.
QPainterPath braceLine(double half, double depth) {
    const double stem = depth / 2, curl = std::min(depth * 0.8, half / 2);
    QPainterPath line;
    for (const double side : {-1.0, 1.0}) {
        line.moveTo(0, 0);
        line.quadTo(stem, 0, stem, side * curl);
        line.lineTo(stem, side * (half - curl));
        line.quadTo(stem, side * half, depth, side * half);
    }
    return line;
}

/// A left one, about y = 0. A glyph that is only stretched gets thick at its ends.
Box tallBracket(QChar shape, double half, const Pen& pen) {
    const double left = 0.16 * pen.size, depth = std::min(0.42 * pen.size, 0.18 * pen.size + 0.1 * half);
    const double right = left + depth, width = right + 0.08 * pen.size;
    QPainterPath line;
    if (shape == '(') {
        const double outer = left - depth / 3, inner = outer + 0.1 * pen.size, tip = 0.025 * pen.size;
        line.moveTo(right, -half);
        line.cubicTo(outer, -half / 2, outer, half / 2, right, half);
        line.lineTo(right + tip, half - tip);
        line.cubicTo(inner, half / 2, inner, -half / 2, right + tip, tip - half);
        line.closeSubpath();
        return filled(line, width, pen);
    }
    if (shape == '{')
        return stroked(braceLine(half, depth).translated(left, 0), width, pen);
    line.moveTo(shape == u'⌊' ? left : right, -half);
    line.lineTo(left, shape == u'⟨' ? 0 : -half);
    if (shape != u'⟨')
        line.lineTo(left, half);
    if (shape != u'⌈')
        line.lineTo(right, half);
    return stroked(line, width, pen);
}

} // namespace

void put(Box& into, const Box& box, double x, double y) {
    for (const Box::Stroke& stroke : box.strokes)
        into.strokes.append({stroke.path.translated(x, y), stroke.colour});
    into.width = std::max(into.width, x + box.width);
    into.ascent = std::max(into.ascent, box.ascent - y);
    into.descent = std::max(into.descent, box.descent + y);
}

Box beside(std::initializer_list<Box> boxes) {
    Box line;
    for (const Box& box : boxes)
        put(line, box, line.width);
    return line;
}

Box onAxis(const Box& box, const Pen& pen) {
    Box centred;
    put(centred, box, 0, (box.ascent - box.descent) / 2 - axisHeight * pen.size);
    return centred;
}

Box stretched(const Box& box, double across, double down) {
    return mapped({box.strokes, box.width * across, box.ascent * down, box.descent * down},
                  QTransform::fromScale(across, down));
}

Box lettersOf(const QString& text, const Pen& pen) {
    constexpr int mostKept = 2000;
    static QThreadStorage<QHash<QString, Box>> ofEachThread;
    QHash<QString, Box>& known = ofEachThread.localData();
    if (known.size() > mostKept)
        known.clear();
    if (!known.contains(text))
        known[text] = outlinesOf(text);
    Box letters = stretched(known[text], pen.size / designSize, pen.size / designSize);
    letters.strokes.first().colour = pen.colour;
    return letters;
}

Box barOf(double width, const Pen& pen) {
    QPainterPath path;
    path.addRect(0, -lineWeight * pen.size / 2, width, lineWeight * pen.size);
    return filled(path, width, pen);
}

Box arrowOf(double width, bool toTheRight, const Pen& pen) {
    const double y = -axisHeight * pen.size, tip = toTheRight ? width : 0;
    const double barb = (toTheRight ? -0.2 : 0.2) * pen.size;
    QPainterPath line(QPointF(0, y));
    line.lineTo(width, y);
    for (const double side : {-0.7, 0.7}) {
        line.moveTo(tip, y);
        line.lineTo(tip + barb, y + side * barb);
    }
    return stroked(line, width, pen);
}

Box lyingBrace(double width, bool over, const Pen& pen) {
    const QTransform laidDown(0, over ? 1 : -1, 1, 0, width / 2, 0);
    return stroked(laidDown.map(braceLine(width / 2, 0.28 * pen.size)), width, pen);
}

Box stacked(const Box& base, const Box& over, const Box& under, double gap) {
    const double width = std::max({base.width, over.width, under.width});
    Box box;
    put(box, base, (width - base.width) / 2);
    if (!over.strokes.isEmpty())
        put(box, over, (width - over.width) / 2, -base.ascent - gap - over.descent);
    if (!under.strokes.isEmpty())
        put(box, under, (width - under.width) / 2, base.descent + gap + under.ascent);
    return box;
}

Box withScripts(const Box& base, const Box& above, const Box& below, const Pen& pen) {
    const double em = pen.size;
    const double raise = std::max({0.4 * em, base.ascent - 0.32 * em, above.descent + 0.11 * em});
    double drop = std::max({0.17 * em, base.descent - 0.06 * em, below.ascent - 0.35 * em});
    Box box = base;
    if (!above.strokes.isEmpty()) {
        drop = std::max(drop, below.ascent + above.descent + 0.16 * em - raise);
        put(box, above, base.width + 0.03 * em, -raise);
    }
    if (!below.strokes.isEmpty())
        put(box, below, base.width, drop);
    box.width += 0.05 * em;
    return box;
}

Box fractionOf(const Box& top, const Box& bottom, bool withBar, bool displayed, const Pen& pen) {
    const double em = pen.size, width = std::max(top.width, bottom.width) + 0.14 * em, side = 0.1 * em;
    const double bar = -axisHeight * em, gap = (displayed ? 0.17 : 0.11) * em;
    Box box;
    put(box, top, side + (width - top.width) / 2,
        std::min(bar - gap - top.descent, (displayed ? -0.68 : -0.4) * em));
    if (withBar)
        put(box, barOf(width, pen), side, bar);
    put(box, bottom, side + (width - bottom.width) / 2,
        std::max(bar + gap + bottom.ascent, (displayed ? 0.69 : 0.35) * em));
    box.width = width + 2 * side;
    return box;
}

Box rootOf(const Box& inside, const Box& index, const Pen& pen) {
    const double em = pen.size, top = -std::max(inside.ascent, 0.45 * em) - 0.16 * em;
    const double bottom = inside.descent + 0.08 * em, hook = bottom - 0.45 * (bottom - top);
    QPainterPath line(QPointF(0.06 * em, hook + 0.08 * em));
    line.lineTo(0.18 * em, hook);
    line.lineTo(0.38 * em, bottom - 0.06 * em);
    line.lineTo(0.7 * em, top);
    line.lineTo(0.8 * em + inside.width, top);
    const double left = std::max(0.0, index.width - 0.4 * em);
    Box box;
    put(box, index, left + 0.4 * em - index.width, hook - 0.1 * em - index.descent);
    put(box, stroked(line, 0.85 * em + inside.width, pen), left);
    put(box, inside, left + 0.74 * em);
    return box;
}

Box framed(const Box& inside, const Pen& pen) {
    const double margin = 0.25 * pen.size;
    QPainterPath line;
    line.addRect(0, -inside.ascent - margin, inside.width + 2 * margin,
                 inside.ascent + inside.descent + 2 * margin);
    Box box = stroked(line, inside.width + 2 * margin, pen);
    put(box, inside, margin);
    return box;
}

Box bracketOf(const QString& character, double half, const Pen& pen) {
    static const QString lefts = "([{⟨⌊⌈", rights = ")]}⟩⌋⌉";
    if (character == ".")
        return {};
    const Box glyph = lettersOf(character, pen);
    if (half <= 0.56 * pen.size)
        return glyph;
    if (const qsizetype right = rights.indexOf(character); right >= 0) {
        const Box left = tallBracket(lefts[right], half, pen);
        Box mirrored = mapped(left, QTransform(-1, 0, 0, 1, left.width, 0));
        return onAxis(mirrored, pen);
    }
    return onAxis(lefts.contains(character)
                      ? tallBracket(character[0], half, pen)
                      : stretched(glyph, 1, 2 * half / std::max(glyph.ascent + glyph.descent, pen.size / 2)),
                  pen);
}

double reachOf(const Box& box, const Pen& pen) {
    return std::max(box.ascent - axisHeight * pen.size, box.descent + axisHeight * pen.size) +
           0.04 * pen.size;
}

Box tableOf(const std::vector<std::vector<Box>>& rows, const Columns& columns, const Pen& pen) {
    std::vector<double> widths;
    for (const std::vector<Box>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].width);
    }
    Box table;
    double top = 0;
    for (const std::vector<Box>& row : rows) {
        Box line{.ascent = 0.75 * pen.size, .descent = 0.25 * pen.size};
        double x = 0;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const QChar side = columns.alignments[static_cast<qsizetype>(i) % columns.alignments.size()];
            put(line, row[i], x + (widths[i] - row[i].width) * (side == 'l' ? 0 : side == 'r' ? 1 : 0.5));
            x += widths[i] + (columns.paired && i % 2 == 0 ? 0 : columns.gap * pen.size);
        }
        put(table, line, 0, top + line.ascent);
        top = table.descent + (columns.paired ? 0.4 : 0.22) * pen.size;
    }
    return onAxis(table, pen);
}

} // namespace attnlab::formulas
