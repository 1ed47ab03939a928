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

Node namedAsQuery(const Theme& theme, const Node& chip) {
    return rowOf({textOf(i18n("who is asking"), {wordSize::label, theme.query}), chip.named("query")},
                 {.gap = 12, .centreOn = 1, .wraps = false});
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

    TokenAxis axis(stack.length(), query);
    const Nodes words = axis.addRow({}, [&](int j) {
        return sourceChip(stack, j, {j == query ? theme.query : QColor(), j == query});
    });
    const Node asking = chipOf(stack.tokens()[query], {theme.query, true});
    // In the order of their favourites, so that the widest bands don't cross.
    std::vector<int> order;
    Table numbers{Matrix(heads.count + 1, stack.length()), {}, labelsOf(stack.tokens())};
    for (const int head : heads.indices()) {
        order.push_back(head);
        numbers.values.row(head - heads.first) = weights[head].values.row(query);
        numbers.rowLabels << i18n("head %1", head);
    }
    numbers.values.row(heads.count) = mean.row(query);
    numbers.rowLabels << i18n("mean of %1", stack.heads());
    std::ranges::stable_sort(order, {}, favourite);

    Nodes cards;
    for (const int head : order) {
        const QColor colour = accent(theme, head);
        const int best = favourite(head);
        const Nodes found{wordOf(stack.tokens()[best], {wordSize::label, {}, true}),
                          numberOf(weights[head], query, best, 2)};
        const Node finding = page.isNarrow() ? columnOf(found, {.gap = 0}) : rowOf(found, {.gap = 10});
        const Node card = panelOf(atLeast({page.isNarrow() ? 90.0 : 150.0, 0},
                                          columnOf({headName(theme, head), finding}, {.gap = 2})),
                                  {colour, 10})
                              .named("head" + asText(head));
        const double place = 0.5 + 0.2 * (static_cast<double>(cards.size()) - (heads.count - 1) / 2.0);
        constexpr float faintest = 0.1F;
        for (int key = 0; key < stack.length(); ++key)
            if (const float weight = weights[head].values(query, key); weight >= faintest || key == best)
                page.add(ribbon(Anchor(words[key]).at(place, 0), card, weight,
                                withAlpha(colour, key == best ? 1 : 0.25), 44));
        page.add(arrow(card, asking, {.colour = colour, .head = false}));
        cards.push_back(card);
    }
    page.show(
        columnOf({namedAsQuery(theme, asking), space(30, 56),
                  rowOf(cards, {.gap = page.isNarrow() ? 8.0 : 44.0, .wraps = false}), space(80, 250), axis},
                 {.gap = 0}));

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
    page.addFootnote(i18n("a band’s width is its weight; the thinnest are left out"));
    page.setHint(i18n("click a token to make it the query"));
    page.setNumbers(numbers);
    page.setNotes(
        i18n("Each card names the token that its head weighs most. Many published heatmaps show the mean "
             "over a layer’s heads, "
             "which the model never computes: each head uses its own weights on its own values, and the "
             "results stay "
             "apart until they are joined. A flat mean may stand for several sharp heads that disagree."));
}

} // namespace attnlab::lessons::multi_head
