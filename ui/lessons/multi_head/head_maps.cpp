#include "ui/lessons/multi_head/head_maps.h"

#include "ui/lessons/multi_head/controls.h"

namespace attnlab::lessons::multi_head {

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
