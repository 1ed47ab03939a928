#include "ui/figures/parts/links.h"

#include "ui/figures/parts/text.h"
#include "ui/scene/i18n.h"

namespace attnlab {
namespace {

/// One of the two rows of tokens: upright if they fit, else turned to read upwards.
struct LinkEnds {
    LinkEnds(const QStringList& tokens, double left, double right, int focus)
        : labels(tokens), places(Slots::fit(left, right, static_cast<int>(tokens.size()), 18, 150, focus)),
          style(fitted(tokens, {26}, places.pitch - 8)), turned(widest(tokens, style) > places.pitch - 2),
          height(turned ? std::min(110.0, widest(tokens, {style.size, {}, true})) + 10 : 40) {}

    /// `outward` is −1 for labels above `edge`, 1 for labels below it.
    void draw(const Part& part, double edge, int outward, const QColor& colour, int bold) const {
        for (const int index : places.indices()) {
            TextStyle text{style.size, colour, index == bold};
            const double x = places.centre(index);
            if (!turned || (labels[index].size() == 1 && textWidth(labels[index], text) <= places.pitch)) {
                text.bold = text.bold && textWidth(labels[index], text) <= places.pitch;
                drawLabel(part.sub("", index), labels[index], {x, edge + outward * (6 + 0.6 * style.size)},
                          text);
                continue;
            }
            const QString label = elided(labels[index], text, height - 10);
            drawRotatedLabel(part.sub("", index), label,
                             {x, outward < 0 ? edge - 8 : edge + 8 + textWidth(label, text)}, -90, text);
        }
    }

    QStringList labels;
    Slots places;
    TextStyle style;
    bool turned;
    double height;
};

} // namespace

void drawLinks(const Part& part, const QRectF& area, const Table& weights, const LinksOptions& options) {
    const Theme& theme = part.theme();
    const TextStyle side{18, theme.query};
    const double left = area.left() + widest({i18n("queries"), i18n("keys")}, side) + 16;
    const LinkEnds queries(weights.rowLabels, left, area.right(), options.focus.y());
    const LinkEnds keys(weights.columnLabels, left, area.right(), options.focus.x());
    const bool partial = queries.places.partial() || keys.places.partial();
    const double top = area.top() + queries.height;
    const double bottom = area.bottom() - keys.height - (partial ? 24 : 0);
    const double fullWidth = std::min(26.0, 0.6 * std::min(queries.places.pitch, keys.places.pitch));

    const QRectF between(QPointF(left, top), QPointF(area.right(), bottom));
    RibbonsMark dimmed{between, theme.muted};
    RibbonsMark bright{between, theme.weight};
    for (const int row : queries.places.indices()) {
        const bool isDimmed = options.chosenRow >= 0 && row != options.chosenRow;
        const double from = queries.places.centre(row);
        for (const int column : keys.places.indices()) {
            const double weight = std::min(weights.values(row, column), 1.0F);
            const double shown = weight >= options.threshold && weight > 0 ? weight : 0;
            const double to = keys.places.centre(column);
            // Every link has its place in both, so that it can grow and shrink from one figure to the next.
            dimmed.ribbons.push_back({from, to, isDimmed ? fullWidth * shown : 0, 0.1});
            bright.ribbons.push_back(
                {from, to, isDimmed ? 0 : fullWidth * shown, std::min(0.5, 0.3 + shown / 2)});
        }
        if (options.clickRow)
            part.add(Hotspot{
                .area = {from - queries.places.pitch / 2, area.top(), queries.places.pitch, queries.height},
                .click = options.clickRow(row)});
    }
    part.sub("dimmed").add(std::move(dimmed));
    part.sub("links").add(std::move(bright));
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
