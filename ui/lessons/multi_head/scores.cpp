// Each head's Q·K score matrix.

#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

Node scoreCellOf(const Table& scores, int query, int key, const ColourScale& scale, double zoom) {
    Table one{scores.values.block(query, key, 1, 1)};
    one.masked.setConstant(1, 1, scores.isMasked(query, key));
    one.origin = Origin{scores.origin->source, scores.origin->site, {query}, {key}};
    return enlarged(zoom, vectorOf(one, 0, {.scale = scale}));
}

int highestKeyOf(const Table& scores, int query) {
    Vector row = scores.values.row(query);
    for (int key = 0; key < row.size(); ++key)
        if (scores.isMasked(query, key))
            row[key] = -INFINITY;
    return largestAt(row);
}

QString scoreFormulaOf(const Trace& trace, Head head) {
    QString tex = QString(R"(\q{Q_{%1}}\,\k{K_{%1}^T})").arg(head.head);
    if (trace.scale(head.kind) != 1)
        tex += QString(R"(/\sqrt{%1})").arg(trace.row(siteOf(head, Stage::Query), 0).size());
    return trace.has(siteOf(head, Stage::PositionBias)) ? tex + "+ B_{j−i}" : tex;
}

} // namespace

void scores(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseTellingLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    HeadMaps maps{heads, tablesOf(page, stack, Stage::Scores, layer, heads)};
    const int word = mostDividedWord(stack, tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()}));
    int query =
        heads.count < stack.heads() ? clickedToken(page, stack, word) : chooseToken(page, stack, word);
    std::vector<Matrix> values;
    for (const Table& table : maps.tables) {
        values.push_back(table.values);
        query = pinnedIn(page, table, {0, query}).y();
    }
    maps.scale = sharedScale(values);

    TokenAxis axis(stack.length(), query, 10);
    axis.addCentred(rowOf({textOf(i18n("query"), {wordSize::label, theme.query}),
                           chipOf(stack.tokens()[query], {theme.query, true}).named("query"),
                           textOf(i18n("against each key"), {wordSize::label, theme.key})},
                          {.gap = 10, .wraps = false}));
    axis.addRow(textOf(i18n("score matrix, %1", formatShape(values.front())), {wordSize::label, theme.muted}),
                [&](int key) {
                    return wordOf(stack.tokens()[key], {wordSize::token, theme.key})
                        .named("source" + asText(key))
                        .onClick(showToken(key));
                });
    for (const int head : heads.indices()) {
        const CellsNode map = heatmapOf(maps.of(head), {.scale = maps.scale,
                                                        .rowLabels = false,
                                                        .columnLabels = false,
                                                        .numbers = false,
                                                        .colourBar = false,
                                                        .dense = QSizeF(68, 68)});
        // Not in the head's colour: here red and blue are signs.
        const Node name = rowOf(
            {textOf(i18n("head %1", head), {wordSize::token, {}, true}),
             formulaOf(scoreFormulaOf(*stack.trace, {stack.kind, layer, head}), {page.isNarrow() ? 26 : 32}),
             signOf("="), atLeast({94, 94}, atMost({94, 94}, map)), space(page.isNarrow() ? 0 : 44)},
            {.gap = 14, .wraps = false});
        const Nodes cells = axis.addRow(name, [&](int key) {
            return scoreCellOf(maps.of(head), query, key, maps.scale,
                               stack.length() > 9 || page.isNarrow() ? 1 : 1.4);
        });
        page.add(outline(map.row(query), theme.query, false, 0));
        page.add(outline(cells[highestKeyOf(maps.of(head), query)], theme.text, false, 3));
        if (!page.isNarrow())
            page.add(arrow(map.row(query), cells.front(),
                           {.colour = theme.query, .width = 2.5, .from = Side::Right, .to = Side::Left}));
    }
    page.show(axis);

    const auto favourite = [&](int head) { return highestKeyOf(maps.of(head), query); };
    int other = heads.first;
    while (other < heads.last() && favourite(other) == favourite(heads.first))
        ++other;
    page.setCaption(favourite(other) == favourite(heads.first)
                        ? i18n("Each head has its own matrix of scores. The row of %1 is enlarged, with "
                               "its highest score framed: here every head picks %2.",
                               stack.quoted(query), stack.quoted(favourite(other)))
                        : i18n("Each head has its own matrix of scores. The row of %1 is enlarged, with "
                               "its highest score framed: head %2 picks %3, and head %4 picks %5.",
                               stack.quoted(query), heads.first, stack.quoted(favourite(heads.first)), other,
                               stack.quoted(favourite(other))));
    noteLayer(page, layer);
    page.addFootnote(i18n("before softmax"));
    page.addFootnote(i18n("rows: queries; columns: keys"));
    page.setHint(i18n("click a token to make it the query"));
    page.setLegend(maps.scale);
    page.setNumbers(stackedTables(maps));
    page.setNotes(i18n("A cell is one token’s query times another’s key, in that head. Softmax heeds only "
                       "the differences within a row, so compare scores along a row, never between heads. "
                       "The framed key will get its head’s largest weight."));
}

} // namespace attnlab::lessons::multi_head
