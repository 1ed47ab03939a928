// One query's weights: in one head, and then in each head of a layer.

#include "ui/figures/layout/container.h"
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

/// A bar of length 1, shared out among the keys.
Node budgetOf(const Vector& weights, const QColor& colour) {
    return leafOf(
        [](const Metrics& metrics, QSizeF room) {
            return Extent(std::clamp(room.width(), metrics(300), metrics(1100)), metrics(46));
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const Theme& theme = part.theme();
            double left = box.left();
            for (int key = 0; key < weights.size(); ++key) {
                const QRectF share(left, box.top(), box.width() * weights[key], box.height());
                const QColor fill = key == largestAt(weights) ? colour : theme.tint(colour, 0.3);
                drawBox(part.sub("share", key), share, {fill, theme.background, 1.5}, 3);
                const TextStyle style{metrics.text(wordSize::number), inkOn(fill)};
                if (const QString text = formatNumber(weights[key], 2);
                    textWidth(text, style) + 6 < share.width())
                    drawLabel(part.sub("number", key), text, share.center(), style);
                left = share.right();
            }
        });
}

Node namedAsQuery(const Theme& theme, const Node& chip) {
    return rowOf({textOf(i18n("who is asking"), {wordSize::label, theme.query}), chip.named("query")},
                 {.gap = 12, .centreOn = 1, .wraps = false});
}

Node sourceChip(const Stack& stack, int token, const ChipStyle& style) {
    return chipOf(stack.tokens()[token], style).named("source" + asText(token)).onClick(showToken(token));
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = std::min(1, stack.trace->layers(stack.kind) - 1);
    const std::vector<Table> heads = tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()});
    const int query = chooseToken(page, stack, mostDividedWord(stack, heads));
    const auto sharpness = [&](const Table& table) {
        return table.values.row(query).maxCoeff() + favouritesOf(stack, {table}, query).sum();
    };
    const Table& weights = *std::ranges::max_element(heads, {}, sharpness);
    const int head = weights.origin->site.head;
    const Vector row = weights.values.row(query);
    const int key = largestAt(row);
    // The word that this head neglects most, compared with another head.
    Vector neglect = favouritesOf(stack, heads, query) - row;
    neglect[query] = -2;
    neglect[key] = -3;
    const int other = largestAt(neglect);

    const QColor colour = accent(theme, head);
    const Node budget = budgetOf(row, colour);
    TokenAxis axis(stack.length(), key, 6);
    const Nodes words = axis.addRow({}, [&](int j) {
        return sourceChip(stack, j,
                          {j == key     ? colour
                           : j == other ? theme.changed
                                        : QColor(),
                           j == key || j == other, j == other});
    });
    axis.addRow({}, [&](int j) {
        return j == key || j == other ? numberOf(weights, query, j, 2,
                                                 {wordSize::label, j == key ? colour : theme.changed, true})
                                      : Node();
    });
    axis.addOver(other, other, textOf(i18n("and how to read this too?"), {wordSize::label, theme.changed}));
    page.show(
        columnOf({namedAsQuery(theme, chipOf(stack.tokens()[query], {theme.query, true})), space(6, 14),
                  mathOf(i18n("one softmax: a weight of 1 to share out"), {wordSize::label, theme.muted}),
                  budget, space(60, 220), axis},
                 {.gap = 6}));
    double left = 0;
    for (int j = 0; j < stack.length(); left += row[j++]) {
        const Anchor share = Anchor(budget).at(left, 0) | Anchor(budget).at(left + row[j], 1);
        page.add(funnel(Anchor(words[j]).at(0.5, 0), share, j == other ? theme.changed : colour));
        if (j == key)
            page.add(funnel(Anchor(words[j]).at(0.5, 0), share, colour)); // Twice, to stand out.
    }
    page.addFootnote(i18n("layer %1, head %2", layer, head));
    page.setNumbers(weights);
    page.setCaption(i18n("The weights sum to 1, so what %1 gives to %2 it can’t give to %3. To look for two "
                         "things at once, a word needs a second set of weights.",
                         stack.quoted(query), stack.quoted(key), stack.quoted(other)));
    page.setNotes(i18n(
        "A word may need its neighbour, its subject and the noun that it agrees with, all at once. One "
        "softmax could "
        "split its weight among them, but their values would then be averaged into one vector, each at part "
        "strength. The attention of the last lesson is called one head. This is one head of a model that has "
        "several."));
}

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
