#include "core/trace/analysis.h"
#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/display.h"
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

/// Says what the ribbons can't: their scale where it isn't 0 to 1, and that a gap may be a missing number.
void noteUnusualLinks(Page& page, const Matrix& weights) {
    if (hasNegative(weights))
        page.addNotice({i18n("Red links are positive and blue links negative.")});
    if (const double full = widestLink(weights); full > 1)
        page.addNotice({i18n("The widest link stands for a size of %1.", formatNumber(full))});
    if (weights.hasNaN())
        page.addNotice({i18n("Missing numbers have no link, which doesn’t mean that they are small.")});
}

/// For queries that are drawn in a line.
Table withQueriesInReadingOrder(Table table) {
    QList<int> backwards;
    for (int row = table.rows() - 1; row >= 0; --row)
        backwards << row;
    if (readsRightToLeft(table.rowLabels))
        keepRows(table, backwards);
    return table;
}

} // namespace

void linksView(Page& page) {
    const Subject subject = openSubject(page);
    const Table all = subject.table(page, Stage::Weights);
    const Table shown = displayed(page, *subject.trace, all);
    const Table steered = inReadingOrder(shown);
    const Table weights = withQueriesInReadingOrder(steered);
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
                       .derived = deriveMergedCell(page, all, shown),
                       .exportsCaption = true,
                       .note = hiddenShareNote(all, weights)}),
              weights,
              {threshold, pinned ? cell.y() : -1, cell, clickRow, clickColumn,
               [&](int column) {
                   return describeCell(weights, {column, cell.y()});
               },
               [&](const QRectF& label, bool isKey, int index) {
                   offerTokenMenu(page, label, weights, isKey, index);
               }});
    steerByArrowKeys(page, steered, placeIn(steered, subject.selected(page, all.values)));
    page.addFootnote(i18n("width: weight; links under %1 are left out", formatNumber(threshold, 2)));
    noteSharedKeys(page, subject);
    page.setHint(i18n("click a query, then a key"));
    page.setCaption(describeWeight(all, weights, cell));
    page.setNumbers(shown);
}

} // namespace attnlab::explore
