// One query's weights in each head of a layer.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// Format 1's default: the query whose heads' favourite keys lose most weight in the mean.
int mostAveragedAway(const Stack& stack, const std::vector<Table>& weights, const Matrix& mean) {
    Vector loss = -mean.rowwise().maxCoeff().transpose();
    for (const Table& head : weights)
        loss += head.values.rowwise().maxCoeff().transpose() / static_cast<float>(weights.size());
    for (int token = 0; token < stack.length(); ++token)
        if (stack.tokens()[token].special)
            loss[token] = -1;
    return largestAt(loss);
}

Node sourceChip(const Stack& stack, int token, const ChipStyle& style) {
    return chipOf(stack.tokens()[token], style).named("source" + asText(token)).onClick(showToken(token));
}

} // namespace

void oneQuery(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseTellingLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    const std::vector<Table> weights = tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()});
    Matrix mean = Matrix::Zero(stack.length(), stack.length());
    for (const Table& head : weights)
        mean += head.values / static_cast<float>(weights.size());
    const int telling =
        keepsFirstDefaults(page) ? mostAveragedAway(stack, weights, mean) : mostDividedWord(stack, weights);
    const int query =
        heads.count < stack.heads() ? clickedToken(page, stack, telling) : chooseToken(page, stack, telling);
    const auto favourite = [&](int head) { return largestAt(weights[head].values.row(query)); };

    std::vector<int> order;
    Table numbers{Matrix(heads.count + 1, stack.length()), {}, labelsOf(stack.tokens())};
    for (const int head : heads.indices()) {
        order.push_back(head);
        numbers.values.row(head - heads.first) = weights[head].values.row(query);
        numbers.rowLabels << i18n("head %1", head);
    }
    numbers.values.row(heads.count) = mean.row(query);
    numbers.rowLabels << i18n("mean of %1", stack.heads());

    const Node asking = chipOf(stack.tokens()[query], {theme.query, true}).named("query");
    const float highest = numbers.values.topRows(heads.count).maxCoeff();
    TokenAxis axis(stack.length(), query, 14);
    for (const int head : heads.indices()) {
        const QColor colour = accent(theme, head);
        const Vector row = weights[head].values.row(query);
        const Node name = headName(theme, head).named("head" + asText(head));
        const Nodes bars = axis.addRow(name, [&](int key) {
            // A near tie must not look like a clear win.
            const bool quiet = row[key] < 0.85F * row.maxCoeff();
            return barOf(weights[head], query, key,
                         {.colour = colour, .high = highest, .quiet = quiet, .tallest = 70});
        });
        page.add(shade(Anchor(name) | bars.front() | bars.back(), withAlpha(colour, 0.5), 4));
        if (!page.isNarrow())
            page.add(arrow(asking, Anchor([name] { return grown(name->box(), 4); }),
                           {.colour = colour, .width = 2.5, .from = Side::Right, .to = Side::Left}));
    }
    axis.addRow({}, [&](int j) {
        return atLeast({page.isNarrow() || stack.length() > 9 ? 0.0 : 84.0, 0},
                       sourceChip(stack, j, {j == query ? theme.query : QColor(), j == query}));
    });
    const Node asker =
        columnOf({textOf(i18n("query"), {wordSize::label, theme.query}), asking}, {.gap = 6, .centreOn = 1});
    page.show(page.isNarrow() ? columnOf({asker, axis}) : rowOf({asker, space(50, 90), axis}, {.gap = 0}));

    const auto strength = [&](int head) { return weights[head].values(query, favourite(head)); };
    std::ranges::stable_sort(order, std::greater{}, strength);
    const int first = order.front();
    const auto second =
        std::ranges::find_if(order, [&](int head) { return favourite(head) != favourite(first); });
    page.setCaption(second == order.end()
                        ? i18n("Each head has its own query for %1, and its own weights. Here they all weigh "
                               "%2 most, though nothing makes them agree.",
                               stack.quoted(query), stack.quoted(favourite(first)))
                        : i18n("Each head has its own query for %1, and its own weights. Head %2 reads %3 "
                               "most, while head %4 reads %5: neither takes weight from the other.",
                               stack.quoted(query), first, stack.quoted(favourite(first)), *second,
                               stack.quoted(favourite(*second))));
    noteLayer(page, layer);
    page.addFootnote(i18n("each head’s weights sum to 1, before rounding"));
    page.setHint(i18n("click a token to make it the query"));
    page.setNumbers(numbers);
    page.setNotes(
        i18n("Many published heatmaps show the mean "
             "over a layer’s heads, "
             "which the model never computes: each head uses its own weights on its own values, and the "
             "results stay "
             "apart until they are joined. A flat mean may stand for several sharp heads that disagree."));
}

} // namespace attnlab::lessons::multi_head
