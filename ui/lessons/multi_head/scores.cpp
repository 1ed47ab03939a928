// Each head's Q·K score matrix.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// The keys that the query may read, the highest score first.
std::vector<int> rankedKeysOf(const Table& scores, int query) {
    std::vector<int> keys = ranked(scores.values.row(query));
    std::erase_if(keys, [&](int key) { return scores.isMasked(query, key); });
    return keys;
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

    Vector margins = Vector::Zero(heads.count);
    page.show(sideBySide(page, maps, [&](int head, const CellsNode& map) {
        const Table& table = maps.of(head);
        const std::vector<int> keys = rankedKeysOf(table, query);
        const auto scoreOf = [&](int key, const TextStyle& style) {
            return rowOf({wordOf(stack.tokens()[query], {style.size, theme.query, style.bold}),
                          textOf("→", style),
                          wordOf(stack.tokens()[key], {style.size, theme.key, style.bold}),
                          numberOf(table, query, key, 1, style)},
                         {.gap = 8, .wraps = false});
        };
        if (keys.size() > 1)
            margins[head - heads.first] = table.values(query, keys[0]) - table.values(query, keys[1]);
        page.add(outline(map.row(query), theme.query, false, 0));
        page.add(outline(map.cell(query, keys[0]), theme.text, false, 0));
        return Nodes{headName(theme, head),
                     formulaOf(scoreFormulaOf(*stack.trace, {stack.kind, layer, head}), {24}),
                     map,
                     space(4),
                     scoreOf(keys[0], {wordSize::label, {}, true}),
                     keys.size() > 1 ? scoreOf(keys[1], {wordSize::note, theme.muted}) : Node()};
    }));

    const auto favourite = [&](int i) { return rankedKeysOf(maps.tables[i], query).front(); };
    const std::vector<int> order = ranked(margins);
    const int first = order.front();
    const auto other = std::ranges::find_if(order, [&](int i) { return favourite(i) != favourite(first); });
    page.setCaption(other == order.end()
                        ? i18n("Under each matrix are the two highest scores in the framed row, that of %1. "
                               "Here every head scores %2 highest.",
                               stack.quoted(query), stack.quoted(favourite(first)))
                        : i18n("Under each matrix are the two highest scores in the framed row, that of %1. "
                               "Head %2 scores %3 highest, while head %4 prefers %5.",
                               stack.quoted(query), heads.first + first, stack.quoted(favourite(first)),
                               heads.first + *other, stack.quoted(favourite(*other))));
    noteLayer(page, layer);
    page.addFootnote(i18n("before softmax"));
    page.setLegend(maps.scale);
    page.setNumbers(stackedTables(maps));
    page.setNotes(i18n("A cell is one token’s query times another’s key, in that head. Softmax heeds only "
                       "the differences within a row, so compare scores along a row, never between heads. "
                       "The framed key will get its head’s largest weight."));
}

} // namespace attnlab::lessons::multi_head
