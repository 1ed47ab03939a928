#include "ui/figures/parts/links.h"

#include "core/trace/analysis.h"
#include "ui/figures/labels.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

/// One of the two rows of tokens: upright if they fit, else turned to read upwards.
struct LinkEnds {
    LinkEnds(const QStringList& tokens, double left, double right, double room, int focus)
        : labels(tokens), places(Slots::fit(left, right, static_cast<int>(tokens.size()), 18, 150, focus)) {
        // Long labels spread out, if that lets them stay upright.
        const double wide = std::min(widest(tokens, {textSize::label}) + 16, (right - left) / places.total);
        if (wide > places.pitch)
            places = Slots::fit(left, right, places.total, 18, wide, focus);
        style = fitted(tokens, {26}, places.pitch - 8);
        turned = widest(tokens, style) > places.pitch - (widest(tokens, style) > style.size ? 5 : 2);
        if (turned) {
            height = std::min(room, widest(tokens, {style.size, {}, true})) + 10;
            labels = shortened(tokens, style, height - 10);
        }
    }

    /// `outward` is −1 for labels above `edge`, 1 for labels below it.
    void draw(const Part& part, double edge, int outward, const QColor& colour, int bold) const {
        for (const int index : places.indices()) {
            TextStyle text{style.size, colour, index == bold};
            const double x = places.centre(index);
            if (!turned || (labels[index].size() == 1 && !labels[index][0].isDigit() &&
                            textWidth(labels[index], text) <= places.pitch)) {
                text.bold = text.bold && textWidth(labels[index], text) <= places.pitch;
                drawLabel(part.sub("", index), labels[index], {x, edge + outward * (6 + 0.6 * style.size)},
                          text);
                continue;
            }
            const QString& label = labels[index];
            text.bold = text.bold && textWidth(label, text) <= height - 10 + 0.01;
            drawRotatedLabel(part.sub("", index), label,
                             {x, outward < 0 ? edge - 8 : edge + 8 + textWidth(label, text)}, -90, text);
        }
    }

    QStringList labels;
    Slots places;
    TextStyle style;
    bool turned = false;
    double height = 40;
};

} // namespace

double widestLink(const Matrix& weights) {
    const double largest =
        weights.size() > 0 ? weights.array().isFinite().select(weights.cwiseAbs(), 0.0F).maxCoeff() : 0;
    return largest > 1.001 ? largest : 1;
}

void drawLinks(const Part& part, const QRectF& area, const Table& weights, const LinksOptions& options) {
    const Theme& theme = part.theme();
    const TextStyle side{18, theme.query};
    const double left = area.left() + widest({i18n("queries"), i18n("keys")}, side) + 16;
    constexpr double shortestLinks = 180;
    const double room = std::clamp((area.height() - shortestLinks) / 2 - 10, 110.0, mostLabelRoom);
    const LinkEnds queries(weights.rowLabels, left, area.right(), room, options.focus.y());
    const LinkEnds keys(weights.columnLabels, left, area.right(), room, options.focus.x());
    const bool partial = queries.places.partial() || keys.places.partial();
    const double top = area.top() + queries.height;
    const double bottom = area.bottom() - keys.height - (partial ? 24 : 0);
    const double fullWidth = std::min(26.0, 0.6 * std::min(queries.places.pitch, keys.places.pitch));

    const QRectF between(QPointF(left, top), QPointF(area.right(), bottom));
    RibbonsMark dimmed{between, theme.muted};
    RibbonsMark bright{between, hasNegative(weights.values) ? theme.positive : theme.weight};
    RibbonsMark negative{between, theme.negative};
    const double fullWeight = widestLink(weights.values);
    for (const int row : queries.places.indices()) {
        const bool isDimmed = options.chosenRow >= 0 && row != options.chosenRow;
        const double from = queries.places.centre(row);
        for (const int column : keys.places.indices()) {
            const double weight = weights.values(row, column);
            const bool drawn = std::isfinite(weight) && std::abs(weight) >= options.threshold;
            const double shown = drawn ? std::abs(weight) / fullWeight : 0;
            const double to = keys.places.centre(column);
            // Every link has its place in both, so that it can grow and shrink from one figure to the next.
            dimmed.ribbons.push_back({from, to, isDimmed ? fullWidth * shown : 0, 0.1});
            const RibbonsMark::Ribbon ribbon{from, to, isDimmed ? 0 : fullWidth * shown,
                                             std::min(0.5, 0.3 + shown / 2)};
            (drawn && weight < 0 ? negative : bright).ribbons.push_back(ribbon);
        }
        const QRectF label(from - queries.places.pitch / 2, area.top(), queries.places.pitch, queries.height);
        if (options.clickRow)
            part.add(Hotspot{.area = label, .click = options.clickRow(row)});
        if (options.placed)
            options.placed(label, false, row);
    }
    for (const int column : keys.places.indices()) {
        const QRectF label(keys.places.centre(column) - keys.places.pitch / 2, bottom, keys.places.pitch,
                           keys.height);
        if (options.clickColumn)
            part.add(Hotspot{label, options.tipOfColumn ? options.tipOfColumn(column) : QString(),
                             options.clickColumn(column)});
        if (options.placed)
            options.placed(label, true, column);
    }
    part.sub("dimmed").add(std::move(dimmed));
    part.sub("links").add(std::move(bright));
    if (!negative.ribbons.empty())
        part.sub("negative").add(std::move(negative));
    queries.draw(part.sub("query"), top, -1, theme.query, options.chosenRow);
    keys.draw(part.sub("key"), bottom, 1, theme.key, -1);
    const double nameX = std::min(queries.places.start, keys.places.start) - 12;
    drawLabel(part.sub("queries"), i18n("queries"), {nameX, top - 20}, {side.size, theme.muted},
              Qt::AlignRight);
    drawLabel(part.sub("keys"), i18n("keys"), {nameX, bottom + 20}, {side.size, theme.muted}, Qt::AlignRight);
    if (partial)
        drawLabel(part.sub("window"),
                  i18n("%1 × %2 of %3 shown", queries.places.span.count, keys.places.span.count,
                       formatShape(weights.values)),
                  bottomOf(area, -10), {textSize::smallest, theme.muted});
}

} // namespace attnlab
