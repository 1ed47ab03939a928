#include "ui/figures/layout/blocks.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"

namespace attnlab {

QColor accent(const Theme& theme, int index) {
    static constexpr QRgb onLight[] = {0x0b74b8, 0x7a45d6, 0xcf3a3a, 0x5f7a00,
                                       0x00879b, 0x7b5544, 0x44507a, 0xd1387f};
    static constexpr QRgb onDark[] = {0x62b8f2, 0xb79aff, 0xff8a80, 0xb5cf4a,
                                      0x4fd0e0, 0xc9a692, 0xa3afdc, 0xff8cbd};
    return (theme.dark ? onDark : onLight)[index % std::ssize(onLight)];
}

Node blockOf(const QString& label, const QColor& colour, const BlockStyle& style) {
    const Node words = label.isEmpty() ? Node() : mathOf(label, {style.textSize});
    const auto isLabelled = [=](const Metrics& metrics) {
        return words && (!metrics.yields(Detail::Compact) || metrics.inFocus);
    };
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        constexpr double narrowest = 18;
        QSizeF size = style.size * metrics.zoom;
        if (words) {
            const QSizeF text = words->measure(metrics, {0, 0}).size;
            size = size.expandedTo(text + QSizeF(metrics.onAxis ? 14 : 28, 12) * metrics.zoom);
        }
        if (metrics.yields(Detail::Compact) && !isLabelled(metrics))
            size.setWidth(std::min(size.width(), std::max(narrowest, room.width() - 8)));
        return Extent(size);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const QColor edge = colour.isValid() ? colour : theme.muted;
        drawBox(part, box,
                {style.solid ? edge : theme.tint(edge, style.dashed ? 0.03 : 0.14), edge, 1.6, style.dashed},
                7);
        if (style.hatched)
            part.add(PathMark{hatching(grown(box, -2)), {.stroke = theme.tint(edge, 0.5), .width = 1}});
        if (isLabelled(metrics))
            drawMathLabel(
                part, label, box.center(),
                {metrics.text(style.textSize), style.solid ? inkOn(edge) : mix(edge, theme.text, 0.35)});
    });
}

Node ringOf(const QString& sign, const QColor& colour) {
    return leafOf([](const Metrics& metrics, QSizeF) { return Extent(metrics(38), metrics(38)); },
                  [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                      const QColor ink = colour.isValid() ? colour : part.theme().text;
                      drawCircle(part, box.center(), box.width() / 2, {part.theme().background, ink, 2});
                      drawLabel(part, sign, box.center(), {metrics.text(wordSize::token), ink});
                  });
}

Node signOf(const QString& tex) {
    return formulaOf(tex, {34});
}

Node stepArrow(const QString& label, bool backwards, const QColor& colour) {
    const Node words = label.isEmpty() ? Node() : mathOf(label, {wordSize::note});
    const auto textSize = [=](const Metrics& metrics) {
        return words ? words->measure(metrics, {0, 0}).size : QSizeF(0, 0);
    };
    constexpr double shaft = 14;
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        const QSizeF text = textSize(metrics);
        if (metrics.inColumn) {
            const double height = std::max(metrics(30), text.height());
            return Extent({shaft + text.width() + (words ? 4 : 0), height}, {shaft / 2, height / 2});
        }
        const double width = std::max(metrics(44), text.width() + 8);
        return Extent({width, shaft + text.height()}, {width / 2, text.height() + shaft / 2});
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        QRectF rest = box;
        const QRectF lane = metrics.inColumn ? takeLeft(rest, shaft) : takeBottom(rest, shaft);
        QList<QPointF> ends{metrics.inColumn ? topOf(lane) : leftOf(lane),
                            metrics.inColumn ? bottomOf(lane) : rightOf(lane)};
        if (backwards)
            std::ranges::reverse(ends);
        drawArrow(part, ends, {.stroke = colour, .width = 2});
        if (words)
            drawMathLabel(part, label, rest.center(),
                          {metrics.text(wordSize::note), colour.isValid() ? colour : part.theme().muted});
    });
}

} // namespace attnlab
