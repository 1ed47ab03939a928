// Each head's Q·K score matrix.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

#include <set>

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

/// Q beside a map's rows, or Kᵀ over its columns: a stripe for each token. It fills its room.
Node factorOf(const CellsNode& map, int tokens, bool ofQueries, int lit) {
    const auto draw = [=](const Part& part, const QRectF& box, const Metrics&) {
        const Theme& theme = part.theme();
        const QColor colour = ofQueries ? theme.query : theme.key;
        drawBox(part.sub("block"), box, {theme.tint(colour, 0.1), colour, 1.2}, 4);
        const QRectF inner = grown(box, -std::min(box.width(), box.height()) / 12);
        for (int j = 0; j < tokens; ++j) {
            const QRectF cell = (ofQueries ? map.cell(j, 0) : map.cell(0, j)).box();
            const double thickness = std::min(0.55 * cell.height(), 16.0);
            const QRectF stripe =
                ofQueries ? rectAround({box.center().x(), cell.center().y()}, inner.width(), thickness)
                          : rectAround({cell.center().x(), box.center().y()}, thickness, inner.height());
            if (!cell.isNull())
                drawBox(part.sub("stripe", j), stripe, {.fill = j == lit ? colour : theme.tint(colour, 0.3)},
                        2);
        }
    };
    return leafOf([](const Metrics&, QSizeF room) { return Extent(room); }, draw);
}

struct Factors {
    QPoint lit; ///< The key and the query.
    double depth = 0;
    Node queriesName;
    Node keysName;
};

/// A map of scores, with the two matrices that make it along its edges.
Node productOf(Page& page, const CellsNode& map, int tokens, const Factors& factors) {
    const Node Q = factorOf(map, tokens, true, factors.lit.y()),
               K = factorOf(map, tokens, false, factors.lit.x());
    page.add(outline(map.row(factors.lit.y()), page.theme().query, false, 0));
    page.add(outline(map.column(factors.lit.x()), page.theme().key, false, 0));
    page.add(outline(map.cell(factors.lit.y(), factors.lit.x()), page.theme().text, false, 1));
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const QSizeF left = factors.queriesName->measure(metrics, {0, 0}).size,
                     top = factors.keysName->measure(metrics, {0, 0}).size;
        const double depth = metrics(factors.depth), gap = 6;
        const double indent = std::max(left.width() + gap, top.width() - depth - 24);
        const QPointF offset(indent + depth + gap, std::max(depth, top.height()) + gap);
        const QSizeF inner = (room - QSizeF(offset.x(), offset.y())).expandedTo({0, 0});
        const Extent extent = map->measure(metrics, inner);
        // A map's centre is that of its cells, which end at its far corner.
        const QPointF corner(extent.size.width(), extent.size.height());
        const QRectF cells(offset + 2 * extent.centre - corner, offset + corner);
        Seating seating{metrics,
                        {{map, inner, offset},
                         {Q, {depth, cells.height()}, {indent, cells.top()}},
                         {K, {cells.width(), depth}, {cells.left(), offset.y() - gap - depth}}},
                        {QSizeF(cells.right(), cells.bottom()), cells.center()}};
        seating.seats.push_back({factors.queriesName,
                                 {0, 0},
                                 {indent - gap - left.width(), cells.center().y() - left.height() / 2}});
        seating.seats.push_back({factors.keysName, {0, 0}, {cells.left() - gap - top.width(), 0}});
        return seating;
    });
}

/// One head's product with its tokens and the numbers of one row.
Node largeProductOf(Page& page, const Table& table, const ColourScale& scale, int head, QPoint lit) {
    const Theme& theme = page.theme();
    const int n = table.rows();
    const CellsNode map =
        heatmapOf(table, {.scale = scale, .numbers = false, .colourBar = false, .focus = lit});
    if (n <= fewestCropped)
        page.add({[=](const Part& part, const Metrics&) {
                      drawCells(part, map.row(lit.y()).box(), table, {lit.y(), 1}, {0, n}, {scale, true, 1});
                  },
                  false});
    const auto name = [&](const QString& tex, const QColor& colour) {
        return formulaOf(tex.arg(head), {28, colour});
    };
    return productOf(page, map, n,
                     {lit, page.isNarrow() || n > mostLabelled ? 24.0 : 40.0, name("Q_{%1}", theme.query),
                      name("K_{%1}^T", theme.key)});
}

} // namespace

void scores(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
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
    for (int i = 0; i < heads.count; ++i)
        if (const std::vector<int> keys = rankedKeysOf(maps.tables[i], query); keys.size() > 1)
            margins[i] = maps.tables[i].values(query, keys[0]) - maps.tables[i].values(query, keys[1]);
    const std::vector<int> order = ranked(margins);
    const int shown =
        page.index(controls::head, stack.heads(), heads.first + (heads.count < stack.heads() ? 0 : order[0]));
    const auto favourite = [&](int head) { return rankedKeysOf(maps.of(head), query).front(); };

    const auto other =
        std::ranges::find_if(order, [&](int i) { return favourite(heads.first + i) != favourite(shown); });
    const int second =
        heads.first + (other != order.end() ? *other : (shown - heads.first + 1) % heads.count);
    Nodes cards;
    for (const int head : std::set{shown, second}) {
        const Node heading = rowOf(
            {headName(theme, head), formulaOf(scoreFormulaOf(*stack.trace, {stack.kind, layer, head}), {24})},
            {.gap = 16, .wraps = false});
        const Node product = largeProductOf(page, maps.of(head), maps.scale, head, {favourite(head), query});
        cards.push_back(panelOf(columnOf({heading, product}, {.gap = 4}), {accent(theme, head), 10})
                            .named("map" + asText(head)));
    }
    page.show(rowOf(cards, {.gap = 24}));

    page.setCaption(
        other == order.end()
            ? i18n("A score is a row of Q times a column of Kᵀ, scaled. Each head has its own Q and K, "
                   "though for %1 every head here scores %2 highest.",
                   stack.quoted(query), stack.quoted(favourite(shown)))
            : i18n("A score is a row of Q times a column of Kᵀ, scaled. For %1, head %2 scores %3 highest, "
                   "while head %4, with its own Q and K, prefers %5.",
                   stack.quoted(query), std::min(shown, second),
                   stack.quoted(favourite(std::min(shown, second))), std::max(shown, second),
                   stack.quoted(favourite(std::max(shown, second)))));
    noteLayer(page, layer);
    page.setLegend(maps.scale);
    page.setNumbers(stackedTables(maps));
    page.setNotes(i18n("A cell is one token’s query times another’s key, in that head. Softmax heeds only "
                       "the differences within a row, so compare scores along a row, never between heads. "
                       "The framed key will get its head’s largest weight."));
}

} // namespace attnlab::lessons::multi_head
