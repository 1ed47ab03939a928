// One query's weights in each head of a layer.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// Format 1's default: the query whose heads' favourite keys lose most weight in the mean.
int mostAveragedAway(const SelfAttentionRun& stack, const std::vector<Table>& weights, const Matrix& mean) {
    Vector loss = -mean.rowwise().maxCoeff().transpose();
    for (const Table& head : weights)
        loss += head.values.rowwise().maxCoeff().transpose() / static_cast<float>(weights.size());
    for (int token = 0; token < stack.length(); ++token)
        if (stack.tokens()[token].special)
            loss[token] = -1;
    return largestAt(loss);
}

Node sourceChip(const SelfAttentionRun& stack, int token, const ChipStyle& style) {
    return chipOf(stack.tokens()[token], style).named("source" + asText(token)).onClick(showToken(token));
}

/// The places of the example's subject, verb and object.
QList<qsizetype> rolesIn(const Page& page, const SelfAttentionRun& stack) {
    const QStringList words = page.pack().exampleRow("multi-head/query", 5);
    QList<qsizetype> places;
    for (const QString& word : words.mid(1, 3))
        places << labelsOf(stack.tokens()).indexOf(word);
    page.pack().requireOfExample("multi-head/query", !places.contains(-1));
    return places;
}

} // namespace

void oneQuery(Page& page) {
    const Theme& theme = page.theme();
    const Sample sample = chooseSample(page, "multi-head/query");
    const SelfAttentionRun& stack = sample.stack;
    const QList<qsizetype> roles = sample.isExample ? rolesIn(page, stack) : QList<qsizetype>{};
    const int layer = sample.isExample
                          ? chooseLayer(page, stack, page.pack().exampleRow("multi-head/query", 5)[4].toInt())
                          : chooseTellingLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    const std::vector<Table> weights = tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()});
    Matrix mean = Matrix::Zero(stack.length(), stack.length());
    for (const Table& head : weights)
        mean += head.values / static_cast<float>(weights.size());
    const int telling = sample.isExample           ? static_cast<int>(roles[1])
                        : keepsFirstDefaults(page) ? mostAveragedAway(stack, weights, mean)
                                                   : mostDividedWord(stack, weights);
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
        const Node name = atLeast({84, 0}, headName(theme, head).named("head" + asText(head)));
        const Nodes bars = axis.addRow(name, [&](int key) {
            return barOf(weights[head], query, key,
                         {.colour = colour, .high = highest, .quiet = key != favourite(head), .tallest = 70});
        });
        const Anchor end([last = bars.back()] { return last->box().adjusted(0, 0, 10, 0); });
        page.add(shade(Anchor(name) | bars.front() | end, withAlpha(colour, 0.5), 4));
        if (!page.isNarrow())
            page.add(arrow(asking, Anchor([name] { return grown(name->box(), 4); }),
                           {.colour = colour, .width = 2.5, .from = Side::Right, .to = Side::Left}));
    }
    axis.addRow({}, [&](int j) {
        return atLeast({page.isNarrow() || stack.length() > 9 ? 0.0
                        : stack.length() > 6                  ? 84.0
                                                              : 124.0,
                        0},
                       sourceChip(stack, j, {j == query ? theme.query : QColor(), j == query}));
    });
    if (sample.isExample)
        axis.addRow({}, [&](int j) {
            const QStringList names{i18n("subject"), i18n("verb"), i18n("object")};
            return textOf(names.value(roles.indexOf(j)), {wordSize::number, {}, true});
        });
    const Node asker = columnOf({textOf(i18n("query"), {wordSize::label, theme.query}), asking, space(8),
                                 noteOf(i18n("full model, %1 heads", stack.heads()), 110)},
                                {.gap = 6, .centreOn = 1});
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
                        : i18n("Each head has its own query for %1, and its own weights. Head %2 weighs %3 "
                               "most, while head %4 prefers %5: neither takes weight from the other.",
                               stack.quoted(query), first, stack.quoted(favourite(first)), *second,
                               stack.quoted(favourite(*second))));
    noteLayer(page, layer);
    page.addFootnote(i18n("numbers are rounded"));
    page.setHint(i18n("click a token to make it the query"));
    page.setNumbers(numbers);
    page.setNotes(
        i18n("Many published heatmaps show the mean "
             "over a layer’s heads, "
             "which the model never computes: each head uses its own weights on its own values, and the "
             "results stay "
             "apart until they are joined. A flat mean may stand for several sharp heads that disagree.") +
        ' ' + i18n("One sentence doesn’t show that a head knows grammar: it may just look ahead or back."));
}

} // namespace attnlab::lessons::multi_head
