// Each head's Q·K score matrix.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// For each key, how high `head` rates it, and how far above the lowest head. Other words come first.
Vector disagreementOf(const Stack& stack, const std::vector<Table>& heads, int head, int query) {
    const Vector own = heads[head].values.row(query);
    Vector lowest = own;
    for (const Table& other : heads)
        lowest = lowest.cwiseMin(other.values.row(query));
    Vector gap = 2 * own - lowest;
    constexpr float dull = 1e3F;
    for (int key = 0; key < gap.size(); ++key)
        if (heads[head].isMasked(query, key))
            gap[key] = -INFINITY;
        else if (key == query || !isWord(stack.tokens()[key]))
            gap[key] -= dull;
    return gap;
}

/// A factor of the product, as a plain bar for each token: Q's in line with the map's rows, and K's with its
/// columns.
Node factorOf(const CellsNode& map, int tokens, int lit, Qt::Orientation bars, const QString& name,
              const QColor& colour) {
    const bool lying = bars == Qt::Horizontal;
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            return lying ? Extent(5.0 * metrics.text(wordSize::note), 1) : Extent(1, metrics(40));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            for (int token = 0; token < tokens; ++token) {
                const QRectF cell = (lying ? map.cell(token, 0) : map.cell(0, token)).box();
                if (cell.isNull())
                    continue;
                const double thickness = std::min(metrics(20), 0.7 * (lying ? cell.height() : cell.width()));
                const QRectF bar =
                    lying ? rectAround({box.center().x(), cell.center().y()}, box.width(), thickness)
                          : rectAround({cell.center().x(), box.center().y()}, thickness, box.height());
                drawBox(part.sub("vector", token), bar,
                        {token == lit ? colour : part.theme().tint(colour, 0.18), colour, 1.2}, 3);
                if (token == 0)
                    drawMathLabel(part.sub("name"), name,
                                  lying ? QPointF(box.left(), cell.top() - metrics(12))
                                        : QPointF(cell.left() - 4, box.center().y()),
                                  {metrics.text(wordSize::note), colour},
                                  lying ? Qt::AlignLeft : Qt::AlignRight);
            }
        });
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
    const std::vector<Table> all = tablesOf(page, stack, Stage::Scores, layer, {0, stack.heads()});
    const int word = mostDividedWord(stack, tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()}));
    Vector boldness(stack.heads());
    for (int head = 0; head < stack.heads(); ++head)
        boldness[head] = disagreementOf(stack, all, head, word).maxCoeff();
    const int head = chooseHead(page, stack, largestAt(boldness));
    HeadMaps maps{Span::around(head, stack.heads(), 4)};
    QPoint marked(largestAt(disagreementOf(stack, all, head, word)), word);
    std::vector<Matrix> values;
    for (const int shown : maps.heads.indices()) {
        maps.tables.push_back(all[shown]);
        values.push_back(all[shown].values);
        marked = pinnedIn(page, all[shown], marked);
    }
    maps.scale = sharedScale(values);
    const int query = marked.y(), key = marked.x();

    const CellsNode map = heatmapOf(all[head], {.scale = maps.scale,

                                                .decimals = 1,
                                                .colourBar = false,
                                                .focus = marked});
    const Node Q = factorOf(map, stack.length(), query, Qt::Horizontal,
                            i18n("queries") + QString(" $Q_{%1}$").arg(head), theme.query);
    const Node K = factorOf(map, stack.length(), key, Qt::Vertical,
                            i18n("keys") + QString(" $K_{%1}^T$").arg(head), theme.key);
    const Node heading = rowOf(
        {headName(theme, head), formulaOf(scoreFormulaOf(*stack.trace, {stack.kind, layer, head}), {26})},
        {.gap = 16, .wraps = false});
    const Node product = columnOf(
        {heading, rowOf({Q, columnOf({K, map}, {.gap = 2})}, {.gap = 8, .wraps = false})}, {.gap = 8});
    page.add(outline(map.row(query), theme.query, false, 0));
    page.add(outline(map.column(key), theme.key, false, 0));
    page.add(outline(map.cell(query, key), theme.text, false, 1));

    const Node others = smallMapsOf(page, maps, head, marked, [&](int shown) {
        const Node score = numberOf(all[shown], query, key, 1, {wordSize::number, {}, true});
        page.add(outline(score, theme.text, false, 1));
        return score;
    });
    const Node pair = rowOf({wordOf(stack.tokens()[query], {wordSize::label, theme.query, true}), textOf("·"),
                             wordOf(stack.tokens()[key], {wordSize::label, theme.key, true}),
                             textOf(i18n("in each head"), {wordSize::label, theme.muted})},
                            {.gap = 8, .wraps = false});
    page.show(rowOf({product.grows(1.3), columnOf({pair, others}, {.gap = 8})}, {.gap = 48}));

    const Table& lowest = *std::ranges::min_element(
        maps.tables, {}, [&](const Table& table) { return table.values(query, key); });
    page.setCaption(i18n("Each cell is a query times a key. The query of %1 and the key of %2 score %3 in "
                         "head %4. Each head judges that pair anew, and head %5 scores it lowest.",
                         stack.quoted(query), stack.quoted(key),
                         formatNumber(all[head].values(query, key), 1), head, lowest.origin->site.head));
    noteLayer(page, layer);
    if (maps.heads.count < stack.heads())
        page.addFootnote(i18n("heads %1 to %2 of %3", maps.heads.first, maps.heads.last(), stack.heads()));
    page.addFootnote(i18n("before softmax"));
    page.setLegend(maps.scale);
    page.setNumbers(all[head]);
    page.setNotes(i18n("Each amber bar is one token’s query in this head, and each green bar a key; their "
                       "scaled dot product stands where the row and the column meet. "
                       "The matrix is not symmetric, since queries and keys come from different matrices. "
                       "All maps share one colour scale. "
                       "Softmax will heed only the differences within a row, so a high score means much only "
                       "beside lower ones."));
}

} // namespace attnlab::lessons::multi_head
