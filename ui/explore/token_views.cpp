#include "core/trace/analysis.h"
#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/display.h"
#include "ui/explore/token_flow.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/figures/parts/links.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

Edit pinStrongestKey(const Table& weights, int row) {
    return pinCell(weights.origin->pin(row, strongestIn(weights.values, row)));
}

void drawQueries(Page& page, const QRectF& area, const TokenFlow& flow, const Table& weights, int chosen) {
    const Theme& theme = page.theme();
    const QStringList labels = shortened(weights.rowLabels, {flow.size}, area.width());
    drawFlow(page, area, flow, chosen, [&](int row, const QRectF& box) {
        const Part part = page.part("query", row);
        drawBox(part, box, row == chosen ? Ink{theme.tint(theme.query), theme.query, 2.5} : Ink{theme.panel},
                6);
        drawLabel(part, labels[row], box.center(), {flow.size, row == chosen ? theme.query : theme.text},
                  Qt::AlignHCenter, box.width());
        part.add(Hotspot{.area = box, .click = pinStrongestKey(weights, row)});
    });
}

void drawTintedKeys(Page& page, const QRectF& area, const TokenFlow& flow, const Table& weights, QPoint cell,
                    bool pinned, bool shares) {
    const Theme& theme = page.theme();
    const ColourScale scale = weightScale(
        page, hasNegative(weights.values) ? weights.values : Matrix(weights.values.row(cell.y())));
    const QStringList labels = shortened(weights.columnLabels, {flow.size}, area.width());
    drawFlow(page, area, flow, cell.x(), [&](int column, const QRectF& box) {
        const Part part = page.part("key", column);
        const float weight = weights.values(cell.y(), column);
        const bool blank = weights.isMasked(cell.y(), column) || std::isnan(weight);
        const QColor fill = blank ? theme.background : scale.colour(theme, weight);
        const QString share = weights.isMasked(cell.y(), column) ? "–"
                              : shares && !blank                 ? formatShare(weight)
                                                                 : formatNumber(weight);
        drawBox(part, box, {fill, pinned && column == cell.x() ? theme.key : QColor(), 2.5}, 6);
        if (weights.isMasked(cell.y(), column))
            part.add(PathMark{hatching(box), {.stroke = theme.rule, .width = 1}});
        drawLabel(part, labels[column], box.center(), {flow.size, blank ? theme.muted : inkOn(fill)},
                  Qt::AlignHCenter, box.width());
        QRectF clickable = box;
        if (flow.lineHeight > box.height() + 20)
            clickable |=
                drawLabel(part.sub("share"), share, bottomOf(box, 13), {textSize::smallest, theme.muted});
        part.add(Hotspot{clickable, share,
                         pinCell(pinned && column == cell.x()
                                     ? std::nullopt
                                     : std::optional(weights.origin->pin(cell.y(), column)))});
    });
    page.setLegend(scale);
}

void drawQueryLinks(Page& page, QPointF from, QPointF keysOrigin, const TokenFlow& keys,
                    const Matrix& weights, int row) {
    const Theme& theme = page.theme();
    const QColor above = hasNegative(weights) ? theme.positive : theme.weight;
    const double full = widestLink(weights);
    for (int key = 0; key < weights.cols(); ++key)
        if (const double share = weights(row, key) / full; std::isfinite(share) && std::abs(share) >= 0.005)
            drawRibbon(page.part("ribbon", key), from, keysOrigin + topOf(keys.boxes[key], 3),
                       30 * std::abs(share), share < 0 ? theme.negative : above);
}

/// Says what the ribbons can't: their scale where it isn't 0 to 1, and that a gap may be a missing number.
void noteUnusualLinks(Page& page, const Matrix& weights) {
    if (hasNegative(weights))
        page.addNotice({i18n("Red links are positive and blue links negative.")});
    if (const double full = widestLink(weights); full > 1)
        page.addNotice({i18n("The widest link stands for a size of %1.", formatNumber(full))});
    if (weights.hasNaN())
        page.addNotice({i18n("Missing numbers have no link, which doesn’t mean that they are small.")});
}

} // namespace

void linksView(Page& page) {
    const Subject subject = openSubject(page);
    const Table all = subject.table(page, Stage::Weights);
    const Table weights = displayed(page, *subject.trace, all);
    const QPoint cell = placeIn(weights, subject.selected(page, all.values));
    const bool pinned = subject.pinned(page).has_value();
    const double threshold = page.control(controls::threshold);
    const auto clickRow = [&](int row) {
        return pinned && row == cell.y() ? pinCell(std::nullopt) : pinStrongestKey(weights, row);
    };
    const auto clickColumn = [&](int column) { return pinCell(weights.origin->pin(cell.y(), column)); };
    const double width = 19.0 * std::min(std::max(weights.rows(), weights.columns()), 128) + 100;
    const double longest = widest(weights.rowLabels + weights.columnLabels, {textSize::smallest, {}, true});
    const double height = 2 * std::min(longest, mostLabelRoom) + 210;
    noteUnusualLinks(page, weights.values);
    drawLinks(page.part("links"),
              arrange(page, subject,
                      {.least = {width, height},
                       .columnHeight = std::max(height, 400.0),
                       .inspected = pinnedWeight(page, subject),
                       .exportsCaption = true,
                       .note = hiddenShareNote(all, weights)}),
              weights, {threshold, pinned ? cell.y() : -1, cell, clickRow, clickColumn});
    steerByArrowKeys(page, weights, cell);
    page.addFootnote(i18n("width: weight; links under %1 are left out", formatNumber(threshold, 2)));
    noteSharedKeys(page, subject);
    page.setHint(i18n("click a query, then a key"));
    page.setCaption(describeWeight(all, weights, cell));
    page.setNumbers(weights);
}

void sentenceView(Page& page) {
    const Subject subject = openSubject(page);
    const Table all = subject.table(page, Stage::Weights);
    const Table weights = displayed(page, *subject.trace, all);
    const QPoint cell = placeIn(weights, subject.selected(page, all.values));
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
    const auto drawHeading = [&](const char* key, const QString& text, const QRectF& line,
                                 const QColor& colour) {
        drawLabel(page.part(key), text, linked ? line.center() : leftOf(line),
                  {textSize::label, colour, true}, linked ? Qt::AlignHCenter : Qt::AlignLeft);
    };
    takeTop(area, spare / 4);
    drawHeading("queries", i18n("queries"), takeTop(area, heading), page.theme().query);
    const QRectF queryArea = takeTop(area, queryRoom);
    takeTop(area, 20 + spare / (linked ? 2 : 4));
    const QRectF keyLine = linked ? takeBottom(area, heading + spare / 4 - 1).adjusted(0, 0, 0, -spare / 4)
                                  : takeTop(area, heading);
    if (linked)
        drawQueryLinks(page, bottomOf(queries.boxes[cell.y()], 3) + queryArea.topLeft(), area.topLeft(), keys,
                       weights.values, cell.y());
    drawQueries(page, queryArea, queries, weights, cell.y());
    drawHeading("keys",
                i18n("keys, tinted by the weights of %1",
                     quotedAmong(weights.rowLabels, cell.y(), page.isNarrow() ? 16 : 36)),
                keyLine, page.theme().key);
    drawTintedKeys(page, area, keys, weights, cell, subject.pinned(page).has_value(),
                   showsShares(all, weights, cell.y()));
    steerByArrowKeys(page, weights, cell);
    page.setHint(i18n("click a query, then a key"));
    page.setCaption(describeWeight(all, weights, cell));
    page.setNumbers({weights.values.row(cell.y()), {weights.rowLabels[cell.y()]}, weights.columnLabels});
}

} // namespace attnlab::explore
