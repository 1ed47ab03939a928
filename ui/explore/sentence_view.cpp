#include "core/trace/analysis.h"
#include "ui/explore/arrange.h"
#include "ui/explore/display.h"
#include "ui/explore/token_flow.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/tokens/merged_cell.h"
#include "ui/explore/tokens/words.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/figures/parts/links.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

/// The keys as running text. Hovering over a query draws them again after the view has returned, so this
/// holds all that it needs.
struct TintedKeys {
    Table weights;
    TokenFlow flow;
    QRectF area;
    QRectF headingLine;
    bool centred = false;
    int mostQuoted = 0;
    int focus = 0;
    ColourScale scale;
    QList<bool> shares; ///< Whether each row's numbers may be called so.

    void drawHeading(const Part& part, int row) const {
        const bool fromRight = readsRightToLeft(weights.columnLabels);
        drawLabel(part,
                  i18n("keys, tinted by the weights of %1", quotedAmong(weights.rowLabels, row, mostQuoted)),
                  centred     ? headingLine.center()
                  : fromRight ? rightOf(headingLine)
                              : leftOf(headingLine),
                  {textSize::label, part.theme().key, true},
                  centred     ? Qt::AlignHCenter
                  : fromRight ? Qt::AlignRight
                              : Qt::AlignLeft);
    }

    /// Calls `placed(column, area)` for each key.
    void draw(Figure& figure, int row, int pinned,
              const std::function<void(int, const QRectF&)>& placed) const {
        const Theme& theme = figure.theme();
        const QStringList labels = shortened(weights.columnLabels, {flow.size}, area.width());
        drawHeading(figure.part("keys"), row);
        drawFlow(figure, area, flow, focus, [&](int column, const QRectF& box) {
            const Part part = figure.part("key", column);
            const float weight = weights.values(row, column);
            const bool masked = weights.isMasked(row, column);
            const bool blank = masked || std::isnan(weight);
            const QColor fill = blank ? theme.background : scale.colour(theme, weight);
            const QString share = masked                  ? "–"
                                  : shares[row] && !blank ? formatShare(weight)
                                                          : formatNumber(weight);
            drawBox(part, box, {fill, column == pinned ? theme.key : QColor(), 2.5}, 6);
            if (masked)
                part.add(PathMark{hatching(box), {.stroke = theme.rule, .width = 1}});
            drawLabel(part, labels[column], box.center(), {flow.size, blank ? theme.muted : inkOn(fill)},
                      Qt::AlignHCenter, box.width());
            QRectF whole = box;
            if (flow.lineHeight > box.height() + 20)
                whole |=
                    drawLabel(part.sub("share"), share, bottomOf(box, 13), {textSize::smallest, theme.muted});
            placed(column, whole);
        });
    }
};

void drawQueryLinks(Figure& figure, QPointF from, QPointF keysOrigin, const TokenFlow& keys,
                    const Matrix& weights, int row) {
    const Theme& theme = figure.theme();
    const QColor above = hasNegative(weights) ? theme.positive : theme.weight;
    const double full = widestLink(weights);
    for (int key = 0; key < weights.cols(); ++key)
        if (const double share = weights(row, key) / full; std::isfinite(share) && std::abs(share) >= 0.005)
            drawRibbon(figure.part("ribbon", key), from, keysOrigin + topOf(keys.boxes[key], 3),
                       30 * std::abs(share), share < 0 ? theme.negative : above);
}

void drawQueries(Page& page, const QRectF& area, const TokenFlow& flow,
                 const std::shared_ptr<const TintedKeys>& keys, int chosen) {
    const Theme& theme = page.theme();
    const Table& weights = keys->weights;
    const QStringList labels = shortened(weights.rowLabels, {flow.size}, area.width());
    drawFlow(page, area, flow, chosen, [&](int row, const QRectF& box) {
        const Part part = page.part("query", row);
        if (row == chosen && keys->centred)
            drawQueryLinks(page, bottomOf(box, 3), keys->area.topLeft(), keys->flow, weights.values, row);
        drawBox(part, box, row == chosen ? Ink{theme.tint(theme.query), theme.query, 2.5} : Ink{theme.panel},
                6);
        drawLabel(part, labels[row], box.center(), {flow.size, row == chosen ? theme.query : theme.text},
                  Qt::AlignHCenter, box.width());
        Hotspot hotspot{.area = box, .click = pinStrongestKey(weights, row)};
        if (row != chosen)
            hotspot.preview = [keys, row, box, top = keys->centred ? box.bottom() + 2 : area.bottom(),
                               &theme] {
                Figure preview(theme);
                QRectF covered = grown(keys->area | keys->headingLine, 3);
                covered.setTop(top);
                drawBox(preview, covered, {.fill = theme.background}, 0);
                drawBox(preview, box, {.stroke = theme.query, .dashed = true}, 6);
                if (keys->centred)
                    drawQueryLinks(preview, bottomOf(box, 3), keys->area.topLeft(), keys->flow,
                                   keys->weights.values, row);
                keys->draw(preview, row, -1, [](int, const QRectF&) {});
                return preview;
            };
        part.add(std::move(hotspot));
        offerTokenMenu(page, box, weights, false, row);
    });
}

} // namespace

void sentenceView(Page& page) {
    const Subject subject = openSubject(page);
    const Table all = subject.table(page, Stage::Weights);
    const Table weights = displayed(page, *subject.trace, all);
    const QPoint cell = placeIn(weights, subject.selected(page, all.values));
    const ColourScale scale = weightScale(
        page, hasNegative(weights.values) ? weights.values : Matrix(weights.values.row(cell.y())));
    constexpr double heading = 36;
    constexpr double shareLine = 24;
    const double width = page.stage().width();
    const double wanted = std::min(TokenFlow(weights.rowLabels, width, textSize::token, 0).height(), 170.0) +
                          TokenFlow(weights.columnLabels, width, textSize::token, shareLine).height() +
                          2 * heading + 24;
    QRectF area = arrange(page, subject,
                          {.least = {0, std::min(wanted, 1400.0)},
                           .columnHeight = std::min(wanted, 900.0),
                           .inspected = pinnedWeight(page, subject),
                           .derived = deriveMergedCell(page, all, weights),
                           .exportsCaption = true,
                           .note = hiddenShareNote(all, weights, cell.y())});

    const QSizeF room(area.width(), area.height() - 2 * heading - 20);
    const int largest = page.isNarrow() ? textSize::token : 44;
    const TokenFlow queries =
        flowInto({room.width(), 0.36 * room.height()}, weights.rowLabels, std::min(largest, 28), 0);
    const double queryRoom =
        std::min(queries.height(), std::max(0.36 * room.height(), queries.lineHeight + 20));
    const TokenFlow keys =
        flowInto({room.width(), room.height() - queryRoom}, weights.columnLabels, largest, shareLine);
    // Two single lines have room between them for the chosen query's links.
    const bool linked = queries.lines == 1 && keys.lines == 1;
    const double spare = std::max(0.0, room.height() - queryRoom - keys.height());
    const bool fromRight = readsRightToLeft(weights.rowLabels);
    takeTop(area, spare / 4);
    const QRectF queryLine = takeTop(area, heading);
    drawLabel(page.part("queries"), i18n("queries"),
              linked      ? queryLine.center()
              : fromRight ? rightOf(queryLine)
                          : leftOf(queryLine),
              {textSize::label, page.theme().query, true},
              linked      ? Qt::AlignHCenter
              : fromRight ? Qt::AlignRight
                          : Qt::AlignLeft);
    const QRectF queryArea = takeTop(area, queryRoom);
    takeTop(area, 20 + spare / (linked ? 2 : 4));
    const QRectF keyLine = linked ? takeBottom(area, heading + spare / 4 - 1).adjusted(0, 0, 0, -spare / 4)
                                  : takeTop(area, heading);
    const auto tinted = std::make_shared<TintedKeys>(
        TintedKeys{weights, keys, area, keyLine, linked, page.isNarrow() ? 16 : 36, cell.x(), scale});
    const bool hasSigns = hasNegative(all.values);
    for (int row = 0; row < weights.rows(); ++row)
        tinted->shares << (!hasSigns && sumsToOne(wholeRow(all, weights, row)));
    drawQueries(page, queryArea, queries, tinted, cell.y());
    const int pinned = subject.pinned(page) ? cell.x() : -1;
    tinted->draw(page, cell.y(), pinned, [&](int column, const QRectF& place) {
        page.hotspots.push_back(
            {place, describeCell(weights, {column, cell.y()}),
             pinCell(column == pinned ? std::nullopt
                                      : std::optional(weights.origin->pin(cell.y(), column)))});
        offerTokenMenu(page, place, weights, true, column);
    });
    page.setLegend(scale);
    const Table steered = inReadingOrder(weights);
    steerByArrowKeys(page, steered, placeIn(steered, subject.selected(page, all.values)));
    page.setHint(i18n("click a query, then a key"));
    page.setCaption(describeWeight(all, weights, cell));
    page.setNumbers({weights.values.row(cell.y()), {weights.rowLabels[cell.y()]}, weights.columnLabels});
}

} // namespace attnlab::explore
