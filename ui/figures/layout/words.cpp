#include "ui/figures/layout/words.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/figures/typeset.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

constexpr int referenceSize = 32;
constexpr double lineHeight = 1.25;

using Colouring = std::function<QColor(const Theme&)>;

TextStyle zoomed(TextStyle style, const Metrics& metrics) {
    style.size = metrics.text(style.size);
    return style;
}

/// One line, in a frame if `chip` is given.
Node lineOf(const QString& text, TextStyle style, Colouring colouring, std::optional<ChipStyle> chip = {}) {
    const LineWidth width(text, style.bold);
    const auto isTurned = [=](const Metrics& metrics) {
        constexpr double widestUpright = 1.3;
        return metrics.yields(Detail::Turned) && width.at(1) > widestUpright;
    };
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        const int size = metrics.text(style.size);
        QSizeF box(width.at(size), lineHeight * size);
        if (chip && metrics.yields(Detail::Turned))
            box += QSizeF(isTurned(metrics) ? 0.5 * size : 4, isTurned(metrics) ? 0 : 0.3 * size);
        else if (chip)
            box = {
                std::max(box.width() + (metrics.onAxis && metrics.zoom < 1 ? 0.4 : 0.9) * size, 1.5 * size),
                1.65 * size};
        return Extent(isTurned(metrics) ? box.transposed() : box);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        TextStyle shown = zoomed(style, metrics);
        if (colouring)
            shown.colour = colouring(theme);
        if (chip) {
            const bool coloured = chip->colour.isValid();
            drawBox(part, box,
                    {coloured ? theme.tint(chip->colour) : theme.panel,
                     coloured ? chip->colour : mix(theme.rule, theme.muted, 0.2), coloured ? 1.8 : 1.2,
                     chip->dashed});
        }
        if (isTurned(metrics))
            drawRotatedLabel(part, text, box.center() + QPointF(0, width.at(shown.size) / 2), -90, shown);
        else
            drawLabel(part, text, box.center(), shown);
    });
}

Node tokenLine(const Token& token, TextStyle style, std::optional<ChipStyle> chip) {
    const Node line = lineOf(
        shortLabel(labelOf(token)), style,
        [=](const Theme& theme) {
            return token.unknown                              ? theme.changed
                   : token.special && !style.colour.isValid() ? theme.muted
                                                              : style.colour;
        },
        chip);
    if (token.unknown)
        line.answers({.tip = i18n("The model doesn't know %1.", inQuotes(asText(token.text)))});
    return line;
}

/// Two lines break after a stop or a comma if they can, and otherwise leave no scrap on the second.
QStringList wellWrapped(const QString& text, const TextStyle& style, double width) {
    const QStringList lines = wrapped(text, style, width);
    if (lines.size() != 2 || text.contains('\n') || !text.startsWith(lines[0]))
        return lines;
    for (const QString& marks : {QString("。？；：.?;:"), QString("，、,")}) {
        for (qsizetype end = lines[0].size(); 2 * end > text.size() - end; --end) {
            const bool breaks =
                marks.contains(text[end - 1]) && (text[end - 1].unicode() > 0x7F || text[end] == ' ');
            if (const QString rest = text.mid(end).trimmed();
                breaks && !rest.startsWith(u'”') && textWidth(rest, style) <= width)
                return {text.left(end), rest};
        }
    }
    const QStringList evener = wrapped(text, style, 0.62 * textWidth(text, style));
    const bool scrap = textWidth(lines[1], style) < 0.2 * width;
    return scrap && evener.size() == 2 && widest(evener, style) <= width ? evener : lines;
}

/// Text that wraps. It asks for no less than a few words a line.
class WrappingText final : public Element {
public:
    WrappingText(const QString& text, TextStyle style, double widest, Qt::Alignment align,
                 Colouring colouring)
        : text_(text), style_(style), whole_(text, style.bold), widest_(widest), align_(align),
          colouring_(std::move(colouring)) {}

private:
    static constexpr double pitch = 1.32;
    static constexpr double leastEms = 10;

    QStringList linesIn(const Metrics& metrics, QSizeF room) const {
        const TextStyle shown = zoomed(style_, metrics);
        const double width = std::min(metrics(widest_), std::max(room.width(), leastEms * shown.size));
        return whole_.at(shown.size) <= width && !text_.contains('\n') ? QStringList{text_}
                                                                       : wellWrapped(text_, shown, width);
    }

    Extent extentIn(const Metrics& metrics, QSizeF room) override {
        const TextStyle shown = zoomed(style_, metrics);
        const QStringList lines = linesIn(metrics, room);
        // The half unit lets the same lines come out again in a room of exactly this width.
        return {std::min(widest(lines, shown) + 0.5, std::max(room.width(), leastEms * shown.size)),
                pitch * shown.size * static_cast<double>(lines.size())};
    }

    void arrange(QSizeF room) override { lines_ = linesIn(metrics(), room); }

    void draw(const Part& part) override {
        TextStyle shown = zoomed(style_, metrics());
        if (colouring_)
            shown.colour = colouring_(part.theme());
        QPointF at(alignedIn(box(), {0, 0}, align_).x(), box().top() + pitch * shown.size / 2);
        for (const QString& line : std::as_const(lines_)) {
            drawLabel(part, line, at, shown, align_);
            at.ry() += pitch * shown.size;
        }
    }

    QString text_;
    TextStyle style_;
    LineWidth whole_;
    double widest_;
    Qt::Alignment align_;
    Colouring colouring_;
    QStringList lines_;
};

} // namespace

LineWidth::LineWidth(const QString& text, bool bold)
    : perUnit_(textWidth(text, {referenceSize, {}, bold}) / referenceSize) {}

QString shortLabel(const QString& label) {
    constexpr double longestEms = 8.5;
    return elided(label, {referenceSize}, longestEms * referenceSize);
}

Node textOf(const QString& text, TextStyle style) {
    return lineOf(text, style, {});
}

Node mathOf(const QString& text, TextStyle style) {
    // Measured by drawing it once, on a figure of its own.
    Figure scrap;
    const QRectF ink = drawMathLabel(scrap, text, {}, {referenceSize, {}, style.bold});
    const double reach = std::max({-ink.top(), ink.bottom(), lineHeight * referenceSize / 2});
    const QSizeF perUnit = QSizeF(2 * std::max(-ink.left(), ink.right()), 2 * reach) / referenceSize;
    return leafOf([=](const Metrics& metrics, QSizeF) { return Extent(perUnit * metrics.text(style.size)); },
                  [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                      drawMathLabel(part, text, box.center(), zoomed(style, metrics));
                  });
}

Node formulaOf(const QString& tex, TextStyle style) {
    Figure scrap;
    const QRectF ink = drawFormula(scrap, tex, {}, {referenceSize}, Qt::AlignLeft) |
                       QRectF(0, -0.5 * referenceSize, 1, referenceSize);
    // A formula has no legible size of its own to keep, and its indices are small already.
    const auto sizeAt = [=](const Metrics& metrics) { return std::max(20, qRound(metrics(style.size))); };
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            const double scale = static_cast<double>(sizeAt(metrics)) / referenceSize;
            return Extent(ink.size() * scale, QPointF(ink.width() / 2, -ink.top()) * scale);
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const double middle = box.top() - ink.top() * sizeAt(metrics) / referenceSize;
            drawFormula(part, tex, {box.center().x(), middle}, {sizeAt(metrics), style.colour});
        });
}

Node paragraphOf(const QString& text, TextStyle style, double widest, Qt::Alignment align) {
    return text.isEmpty() ? Node() : std::make_shared<WrappingText>(text, style, widest, align, Colouring());
}

Node noteOf(const QString& text, double widest) {
    return text.isEmpty() ? Node()
                          : std::make_shared<WrappingText>(text, TextStyle{wordSize::note}, widest,
                                                           Qt::AlignHCenter, &Theme::muted);
}

Node wordOf(const Token& token, TextStyle style) {
    return tokenLine(token, style, {});
}

Node chipOf(const Token& token, const ChipStyle& style) {
    ChipStyle chip = style;
    chip.dashed = chip.dashed || token.unknown;
    return tokenLine(token, {style.size, {}, style.bold}, chip);
}

Node chipOf(const QString& text, const ChipStyle& style) {
    return lineOf(text, {style.size, {}, style.bold}, {}, style);
}

Node titled(const QString& heading, Node part, const QColor& colour, const QString& note) {
    return columnOf({heading.isEmpty() ? Node() : mathOf(heading, {wordSize::label, colour}), std::move(part),
                     noteOf(note)},
                    {.gap = 8, .centreOn = 1});
}

QString gapText(int count) {
    return QString("⋯+%1").arg(count);
}

Node gapMark(int count) {
    return lineOf(gapText(count), {wordSize::note}, &Theme::muted);
}

} // namespace attnlab
