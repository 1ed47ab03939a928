#include "ui/lessons/cost/parts.h"

#include "ui/figures/labels.h"

#include <QLocale>

#include <cmath>

namespace attnlab::lessons::cost {

QString groupedDigits(std::int64_t number) {
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(number));
}

QString bytesText(std::int64_t bytes) {
    auto amount = static_cast<double>(bytes);
    QStringList units{"B", "kB", "MB", "GB", "TB"};
    for (; amount >= 999.5 && units.size() > 1; units.removeFirst())
        amount /= 1000;
    return formatNumber(amount, amount >= 99.95 || amount == std::round(amount) ? 0 : 1) + ' ' +
           units.first();
}

std::int64_t powerOfTen(int noughts) {
    return std::llround(std::pow(10, noughts));
}

Sketch pairCells(int tokens, std::function<QColor(int query, int key)> colourOf) {
    return [tokens, colourOf = std::move(colourOf)](const Part& part, const QRectF& box, const Metrics&) {
        const Theme& theme = part.theme();
        const CellGrid grid{box, {0, tokens}, {0, tokens}};
        QPainterPath hidden;
        for (int query = 0; query < tokens; ++query) {
            for (int key = 0; key < tokens; ++key) {
                const QRectF cell = grown(grid.cell(query, key), -1.5);
                const QColor colour = colourOf(query, key);
                drawBox(part, cell, {.fill = colour.isValid() ? colour : theme.panel}, 4);
                if (!colour.isValid())
                    hidden.addPath(hatching(cell));
            }
        }
        if (!hidden.isEmpty())
            part.add(PathMark{hidden, {.stroke = mix(theme.rule, theme.muted, 0.4), .width = 1}});
    };
}

WordSquare wordSquareOf(const QStringList& words, double cell, Sketch draw, const Node& beside,
                        const Node& besideHeading) {
    constexpr double longestWord = 84;
    const QStringList labels = shortened(words, {wordSize::number}, longestWord);
    const double ems = widest(labels, {wordSize::number}) / wordSize::number;
    const double side = cell * static_cast<double>(words.size());
    const auto length = [=](const Metrics& metrics) { return ems * metrics.text(wordSize::number); };
    // A word may reach over its column where its neighbours are short.
    const auto emsOf = [&](qsizetype i) {
        return textWidth(labels[std::clamp<qsizetype>(i, 0, labels.size() - 1)], {wordSize::number}) /
               wordSize::number;
    };
    double pitch = 0;
    for (qsizetype i = 0; i <= labels.size(); ++i)
        pitch = std::max(pitch, (emsOf(i - 1) + emsOf(i)) / 2);
    const auto isTurned = [=](const Metrics& metrics) {
        return pitch * metrics.text(wordSize::number) > metrics(cell) - 1;
    };
    const Node queries =
        leafOf([=](const Metrics& metrics, QSizeF) { return Extent(length(metrics) + 8, metrics(side)); },
               [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                   for (int i = 0; i < labels.size(); ++i)
                       drawLabel(part, labels[i], {box.right() - 6, box.top() + metrics(cell) * (i + 0.5)},
                                 {metrics.text(wordSize::number), part.theme().query}, Qt::AlignRight);
               });
    const Node keys = leafOf(
        [=](const Metrics& metrics, QSizeF) {
            return Extent(metrics(side),
                          isTurned(metrics) ? length(metrics) + 6 : 1.5 * metrics.text(wordSize::number));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const TextStyle style{metrics.text(wordSize::number), part.theme().key};
            for (int i = 0; i < labels.size(); ++i) {
                const double x = box.left() + metrics(cell) * (i + 0.5);
                if (isTurned(metrics))
                    drawRotatedLabel(part, labels[i], {x, box.bottom() - 5}, -90, style);
                else
                    drawLabel(part, labels[i], {x, box.center().y()}, style);
            }
        });
    const Node square = sketchOf({side, side}, std::move(draw));
    return {gridOf({{{}, keys.aligned(Qt::AlignBottom), besideHeading.aligned(Qt::AlignBottom)},
                    {queries, square, beside}},
                   {.columnGap = 0, .rowGap = 0}),
            square};
}

Node sharedHeadsOf(int heads, int keyHeads, QSizeF size) {
    return sketchOf(size, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const double pitch = box.width() / heads, width = std::min(0.78 * pitch, metrics(76));
        const double height = 0.21 * box.height();
        const auto block = [&](const QString& name, const QColor& colour, double x, double top) {
            const QRectF rect(x - width / 2, top, width, height);
            drawBox(part, rect, {theme.tint(colour, 0.2), colour, 1.6}, std::min(7.0, width / 4));
            if (width >= 17)
                drawFormula(part, name, rect.center(), {metrics.text(width < 40 ? 18 : 28), colour});
            return rect;
        };
        const int group = heads / keyHeads;
        for (int pair = 0; pair < keyHeads; ++pair) {
            const double x = box.left() + pitch * group * (pair + 0.5);
            block("v", theme.value, x, box.top());
            const QRectF key = block("k", theme.key, x, box.top() + height + 5);
            for (int member = 0; member < group; ++member) {
                const double offset = member + 0.5 - group / 2.0;
                const QRectF query = block("q", theme.query, x + pitch * offset, box.bottom() - height);
                const QList<QPointF> ends{topOf(query, 2),
                                          bottomOf(key, 3) + QPointF(width * offset / group, 0)};
                (heads > 6 ? drawLine : drawArrow)(part, ends, {.stroke = theme.query, .width = 2});
            }
        }
    });
}

Sharing sharingOf(int heads, int keyHeads) {
    return keyHeads == heads ? Sharing::None : keyHeads == 1 ? Sharing::All : Sharing::Grouped;
}

QString titleOf(Sharing sharing) {
    return sharing == Sharing::None  ? i18n("multi-head (MHA)")
           : sharing == Sharing::All ? i18n("multi-query (MQA)")
                                     : i18n("grouped-query (GQA)");
}

QColor colourOf(const Theme& theme, Sharing sharing) {
    return accent(theme, sharing == Sharing::None ? 6 : sharing == Sharing::Grouped ? 0 : 1);
}

Node growthOf(const Page& page, const std::vector<Growth>& stages, int shown) {
    const auto factor = [&](const QString& text) {
        return columnOf({textOf(text, {wordSize::label, page.theme().text, true}),
                         rowOf({stepArrow()}, {.wraps = false})},
                        {.gap = 0});
    };
    std::vector<Nodes> rows(page.isNarrow() ? 0 : 1 + stages.front().lines.size());
    for (int i = 0; const Growth& stage : stages) {
        const bool later = i++ >= shown;
        if (page.isNarrow()) {
            rows.push_back({stage.picture.hidden(later), columnOf(stage.lines, {.gap = 4}).hidden(later)});
            continue;
        }
        for (int row = 0; row < std::ssize(rows); ++row) {
            if (i > 1)
                rows[row].push_back(row > 0 && row <= stage.factors.size()
                                        ? factor(stage.factors[row - 1]).hidden(later)
                                        : Node());
            rows[row].push_back((row == 0 ? stage.picture : stage.lines[row - 1]).hidden(later));
        }
    }
    return gridOf(rows, {.columnGap = page.isNarrow() ? 24.0 : 6.0, .rowGap = page.isNarrow() ? 30.0 : 10.0});
}

} // namespace attnlab::lessons::cost
