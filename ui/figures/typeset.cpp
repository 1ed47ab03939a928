#include "ui/figures/typeset.h"

#include "ui/figures/fonts.h"

#include <QFontMetricsF>
#include <QHash>
#include <QTransform>

#include <stdexcept>

namespace attnlab {
namespace {

constexpr int glyphDesignSize = 200;
constexpr double mathAxis = 0.25;
constexpr double ruleThickness = 0.045;

struct MathStyle {
    double size;
    QColor colour;
    bool script = false;
};

void place(Typeset& into, const Typeset& box, double x, double y = 0) {
    for (const Typeset::Stroke& stroke : box.strokes)
        into.strokes.append({stroke.path.translated(x, y), stroke.colour});
    into.width = std::max(into.width, x + box.width);
    into.ascent = std::max(into.ascent, box.ascent - y);
    into.descent = std::max(into.descent, box.descent + y);
}

Typeset boxOf(const QPainterPath& path, double width, const QColor& colour) {
    const QRectF ink = path.boundingRect();
    return {{{path, colour}}, width, -ink.top(), ink.bottom()};
}

Typeset glyphs(const QString& text, const MathStyle& style) {
    QFont font(QStringList{"Latin Modern Math", "STIX Two Math", "Cambria Math"} + fontFamilies());
    font.setPixelSize(glyphDesignSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    QPainterPath path;
    path.addText(0, 0, font, text);
    const double scale = style.size / glyphDesignSize;
    // A slanted letter may reach past its advance.
    const double width = std::max(QFontMetricsF(font).horizontalAdvance(text), path.boundingRect().right());
    return boxOf(QTransform::fromScale(scale, scale).map(path), width * scale, style.colour);
}

Typeset rule(double width, const MathStyle& style) {
    QPainterPath path;
    path.addRect(0, -ruleThickness * style.size / 2, width, ruleThickness * style.size);
    return boxOf(path, width, style.colour);
}

/// Unicode has an alphabet of its own for italic mathematics.
QString mathItalic(QChar letter) {
    char32_t code = letter.unicode();
    if (code == 'h')
        code = 0x210E;
    else if (code >= 'a' && code <= 'z')
        code += 0x1D44E - 'a';
    else if (code >= 'A' && code <= 'Z')
        code += 0x1D434 - 'A';
    else if (code >= U'α' && code <= U'ω')
        code += 0x1D6FC - U'α';
    else if (code == '-')
        code = U'−';
    return QString::fromUcs4(&code, 1);
}

Typeset fraction(const Typeset& top, const Typeset& bottom, const MathStyle& style) {
    const double width = std::max(top.width, bottom.width) + 0.2 * style.size;
    const double bar = -mathAxis * style.size;
    const double gap = 0.17 * style.size;
    const double side = 0.1 * style.size;
    Typeset box;
    place(box, top, side + (width - top.width) / 2, bar - gap - top.descent);
    place(box, rule(width, style), side, bar);
    place(box, bottom, side + (width - bottom.width) / 2, bar + gap + bottom.ascent);
    box.width += side;
    return box;
}

Typeset radical(const Typeset& inside, const MathStyle& style) {
    const double em = style.size;
    const double top = -inside.ascent - 0.16 * em;
    const double bottom = inside.descent + 0.08 * em;
    const double hook = bottom - 0.42 * em;
    QPainterPath line(QPointF(0.06 * em, hook + 0.08 * em));
    line.lineTo(0.18 * em, hook);
    line.lineTo(0.38 * em, bottom);
    line.lineTo(0.7 * em, top);
    line.lineTo(0.8 * em + inside.width, top);
    QPainterPathStroker stroker;
    stroker.setWidth(ruleThickness * em);
    Typeset box = boxOf(stroker.createStroke(line), 0.85 * em + inside.width, style.colour);
    place(box, inside, 0.74 * em);
    return box;
}

class TexReader {
public:
    TexReader(QString tex, const Theme& theme) : tex_(std::move(tex)), theme_(theme) {}

    Typeset sequence(const MathStyle& style) {
        Typeset line;
        bool afterOperand = false;
        while (peek() != QChar() && peek() != '}') {
            const QChar first = peek();
            const bool relation = QStringLiteral(u"=≈≠<>≤≥→←∈∝").contains(first);
            const bool operation = QStringLiteral(u"+-−×·÷±⊙").contains(first);
            const bool separator = first == ',' || first == ';';
            const double em = style.script ? 0 : style.size;
            const double space = relation ? 0.28 * em : operation && afterOperand ? 0.22 * em : 0;
            place(line, withScripts(atom(style), style), line.width + space);
            line.width += separator ? 0.2 * em : space;
            afterOperand = !relation && !operation && !separator && first != '(' && first != '[';
        }
        return line;
    }

private:
    QChar peek() {
        while (at_ < tex_.size() && tex_[at_] == ' ')
            ++at_;
        return at_ < tex_.size() ? tex_[at_] : QChar();
    }

    Typeset atom(const MathStyle& style) {
        const QChar first = peek();
        ++at_;
        if (first == '\\')
            return command(style);
        if (first != '{')
            return glyphs(mathItalic(first), style);
        Typeset group = sequence(style);
        ++at_;
        return group;
    }

    Typeset withScripts(Typeset base, const MathStyle& style) {
        const MathStyle small{0.7 * style.size,
                              base.strokes.isEmpty() ? style.colour : base.strokes.last().colour, true};
        const double x = base.width;
        const double raise = std::max(0.4 * style.size, base.ascent - 0.3 * style.size);
        const double drop = std::max(0.2 * style.size, base.descent - 0.05 * style.size);
        while (peek() == '_' || peek() == '^') {
            const bool above = tex_[at_++] == '^';
            Typeset script = atom(small);
            script.width += 0.05 * style.size;
            place(base, script, x + (above ? 0.03 * style.size : 0), above ? -raise : drop);
        }
        return base;
    }

    Typeset command(const MathStyle& style) {
        QString name = tex_.mid(at_++, 1);
        while (!name.isEmpty() && name[0].isLetter() && at_ < tex_.size() && tex_[at_].isLetter())
            name += tex_[at_++];
        const QHash<QString, double> spaces{{",", 0.17}, {";", 0.3}, {"quad", 1}};
        const QHash<QString, QColor> colours{
            {"q", theme_.query}, {"k", theme_.key},        {"v", theme_.value},     {"w", theme_.weight},
            {"m", theme_.muted}, {"pos", theme_.positive}, {"neg", theme_.negative}};
        if (spaces.contains(name))
            return {.width = spaces[name] * style.size};
        if (colours.contains(name))
            return atom({style.size, colours[name], style.script});
        if (name == "sqrt")
            return radical(atom(style), style);
        if (name == "sum") {
            Typeset sign = withScripts(glyphs("∑", {1.1 * style.size, style.colour}), style);
            sign.width += 0.17 * style.size;
            return sign;
        }
        if (name == "frac") {
            const Typeset top = atom(style);
            return fraction(top, atom(style), style);
        }
        if (const qsizetype close = tex_.indexOf('}', at_); name == "text" && close > at_) {
            const QString text = tex_.mid(at_ + 1, close - at_ - 1);
            at_ = close + 1;
            return glyphs(text, style);
        }
        throw std::logic_error("unknown command in the formula " + tex_.toStdString());
    }

    QString tex_;
    const Theme& theme_;
    qsizetype at_ = 0;
};

} // namespace

Typeset typeset(const QString& tex, double size, const QColor& colour, const Theme& theme) {
    return TexReader(tex, theme).sequence({size, colour});
}

} // namespace attnlab
