#include "ui/lessons/multi_head/head_maps.h"

#include "ui/figures/layout/container.h"
#include "ui/lessons/multi_head/controls.h"

namespace attnlab::lessons::multi_head {
namespace {

/// A row of `cards` whose `maps` get cells of one size, though only the first has row labels.
Node evenRowOf(const Nodes& cards, const Nodes& maps) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const auto leastOf = [&](const Node& part) { return part->measure(metrics, {0, 0}).size.width(); };
        const double labels = leastOf(maps.front()) - leastOf(maps.back()),
                     gap = metrics(cards.size() > 2 || metrics.narrow ? 16 : 60);
        const double each = (room.width() - labels + gap) / static_cast<double>(cards.size()) - gap;
        Seating seating{metrics};
        QSizeF whole(-gap, 0);
        for (const Node& card : cards) {
            const QSizeF offer(each + (seating.seats.empty() ? labels : 0), room.height());
            const QSizeF size = card->measure(metrics, offer).size;
            seating.seats.push_back({card, offer, {whole.width() + gap, 0}});
            whole = {whole.width() + gap + size.width(), std::max(whole.height(), size.height())};
        }
        seating.extent = whole;
        return seating;
    });
}

} // namespace

Node sideBySide(Page& page, const HeadMaps& all, const std::vector<int>& shown,
                const std::function<Nodes(int head, const CellsNode& map)>& cardOf) {
    const std::size_t across = page.isNarrow() ? 2 : 4;
    Nodes lines, cards, maps;
    for (const int head : shown) {
        const CellsNode map = heatmapOf(all.of(head), {.scale = all.scale,
                                                       .rowsAre = maps.empty() ? i18n("queries") : QString(),
                                                       .columnsAre = i18n("keys"),
                                                       .rowLabels = maps.empty(),
                                                       .numbers = false,
                                                       .colourBar = false});
        maps.push_back(map);
        cards.push_back(columnOf(cardOf(head, map), {.gap = 4}).named("map" + asText(head)));
        page.add(outline(map.cells(), accent(page.theme(), head), false, 2));
        if (cards.size() == across || head == shown.back())
            lines.push_back(evenRowOf(std::exchange(cards, {}), std::exchange(maps, {})));
    }
    return columnOf(lines);
}

Table stackedTables(const HeadMaps& maps) {
    const Table& first = maps.tables.front();
    Table all{Matrix(maps.heads.count * first.rows(), first.columns()), {}, first.columnLabels};
    for (const int head : maps.heads.indices()) {
        all.values.middleRows(all.rowLabels.size(), first.rows()) = maps.of(head).values;
        for (const QString& token : first.rowLabels)
            all.rowLabels << i18n("head %1", head) + ": " + token;
    }
    return all;
}

Node smallMapsOf(Page& page, const HeadMaps& maps, int chosen, const std::function<Node(int head)>& beside) {
    const Theme& theme = page.theme();
    std::vector<Nodes> rows((maps.heads.count + 1) / 2);
    for (const int head : maps.heads.indices()) {
        const CellsNode map = heatmapOf(maps.of(head), {.scale = maps.scale,
                                                        .rowLabels = false,
                                                        .columnLabels = false,
                                                        .numbers = false,
                                                        .colourBar = false,
                                                        .largestCell = 40});
        const Node name = headName(theme, head).onClick(controls::head.set(head));
        const Node heading = rowOf({name, beside(head)}, {.gap = 14, .wraps = false});
        rows[(head - maps.heads.first) / 2].push_back(
            columnOf(
                {heading, byWidth(atMost({220, 220}, map), atLeast({200, 200}, atMost({200, 200}, map)))},
                {.gap = 9})
                .named("map" + asText(head)));
        page.add(outline(map.cells(), withAlpha(accent(theme, head), head == chosen ? 1 : 0.35)));
    }
    page.setHint(i18n("click a head’s name to enlarge it"));
    return gridOf(rows, {.columnGap = 24, .rowGap = 12});
}

} // namespace attnlab::lessons::multi_head
