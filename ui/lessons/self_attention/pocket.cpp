// One query of the pocket model's encoder, from its scores to its output.

#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"

namespace attnlab::lessons::self_attention {
namespace {

/// For each query, by how much its largest weight leads the next; 0 unless that links two different words.
Vector leadsOf(const Trace& trace, int head) {
    const Matrix weights = trace.matrix({Kind::Encoder, Stage::Weights, 0, head});
    const std::vector<Token>& tokens = trace.queries(Kind::Encoder);
    Vector leads = Vector::Zero(weights.rows());
    for (int row = 0; row < weights.rows(); ++row)
        if (const std::vector<int> order = ranked(weights.row(row));
            order[0] != row && !tokens[row].special && !tokens[order[0]].special)
            leads[row] = weights(row, order[0]) - weights(row, order[1]);
    return leads;
}

/// The values of the two heaviest keys times their weights.
Node blendOf(const Theme& theme, const Table& weights, int query) {
    const std::vector<int> order = ranked(weights.values.row(query));
    std::vector<Nodes> rows;
    for (const int key : {order[0], order[1]})
        rows.push_back({key == order[0] ? Node() : signOf("+"),
                        numberOf(weights, query, key, 2, {wordSize::token, theme.weight, true}), signOf("×"),
                        chipOf(i18n("value of %1", inQuotes(weights.columnLabels[key])),
                               {.colour = theme.value, .size = wordSize::label}),
                        key == order[0] ? Node() : formulaOf("+\\,…", {24})});
    return gridOf(rows, {.columnGap = 8, .rowGap = 8});
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const int clearer = leadsOf(*trace, 1).maxCoeff() > leadsOf(*trace, 0).maxCoeff() ? 1 : 0;
    const int head = page.control(controls::pocketHead, {.initial = clearer, .resettable = false});
    const auto tableOf = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage, 0, head}); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key);
    const Table scores = tableOf(Stage::Scores), weights = tableOf(Stage::Weights);
    const int query = page.index(controls::pocketToken, weights.rows(), largestAt(leadsOf(*trace, head)));
    const int best = largestAt(weights.values.row(query));
    const QString asker = inQuotes(weights.rowLabels[query]), found = inQuotes(weights.columnLabels[best]);

    const auto line = [&](const QString& name, const Table& table, int row, const QColor& colour) {
        return Nodes{textOf(name, {wordSize::label, colour}),
                     vectorOf(table, row, {.colour = colour, .decimals = 2})};
    };
    const Node score = numberOf(scores, query, best, 2, {wordSize::token, {}, true});
    const QString product = formatNumber(Q.values.row(query).dot(K.values.row(best)), 2);
    QStringList terms;
    for (int i = 0; i < Q.columns(); ++i)
        terms << factorText(Q.values(query, i)) + " × " + factorText(K.values(best, i));
    const Node scoring = rowOf(
        {gridOf({line(i18n("query of %1", asker), Q, query, theme.query),
                 line(i18n("key of %1", found), K, best, theme.key)},
                {.columnGap = 10, .rowGap = 8, .firstColumn = Qt::AlignRight}),
         columnOf(
             {formulaOf(R"(\q{q}·\k{k} ≈ )" + product, {24}).worked(terms.join(" + ") + " = " + product),
              rowOf({formulaOf(QString(R"(%1 ÷\sqrt{%2} =)").arg(product).arg(Q.columns()), {24}), score},
                    {.gap = 10, .wraps = false})},
             {.gap = 14, .align = Qt::AlignLeft})},
        {.gap = 22});

    TokenAxis axis(weights.columns(), best, 14);
    axis.addSpace(70, 90);
    const Nodes words = axis.addRow({}, [&](int j) {
        return atLeast({page.isNarrow() ? 0.0 : 110, 0},
                       chipOf(trace->keys(Kind::Encoder)[j], {j == query  ? theme.query
                                                              : j == best ? theme.key
                                                                          : QColor(),
                                                              j == query || j == best})
                           .named("source" + asText(j))
                           .onClick(controls::pocketToken.set(j)));
    });
    axis.addRow(textOf(i18n("scaled score")), [&](int j) {
        const Node number = numberOf(scores, query, j, 2, {wordSize::token, {}, j == best});
        if (j == best)
            page.add(outline(number, theme.text));
        return number;
    });
    axis.addRow(textOf(i18n("weight, by softmax"), {wordSize::label, theme.weight}), [&](int j) {
        return numberOf(weights, query, j, 2, {wordSize::token, theme.weight, j == best});
    });
    for (int j = 0; j < weights.columns(); ++j)
        if (j != query || j == best)
            page.add(arc(words[j], words[query], weights.values(query, j), theme.weight, 80));
    page.add(outline(score, theme.text));
    const auto stage = [&](const QString& name, const Node& picture) {
        return panelOf(
            columnOf({textOf(name, {wordSize::label, {}, true}), atLeast({0, 100}, picture)}, {.gap = 10}),
            {.padding = 14});
    };
    page.show(columnOf({axis, rowOf({stage(i18n("Where the framed score comes from"), scoring),
                                     stage(i18n("output of %1", asker), blendOf(theme, weights, query))},
                                    {.gap = 20})},
                       {.gap = 22, .align = Qt::AlignHCenter}));

    page.setNumbers(weights);
    page.addFootnote(i18n("one of the encoder’s two attention heads (head %1)", head));
    page.setHint(i18n("Click a word to let it ask"));
    page.setCaption(i18n("Here training set the three matrices. The query of %1 fits the key of %2 "
                         "best, so the output of %1 takes its largest share, %3, from %2.",
                         asker, found, formatNumber(weights.values(query, best), 2)));
    page.setNotes(
        i18n("The pocket model is a trained Transformer so small that its numbers can be checked by hand. "
             "Multiply the query by a key, number by number, add up and halve, for its score. Softmax gives "
             "the weights, and they blend the values. Every other word does the same at the same time."));
}

} // namespace attnlab::lessons::self_attention
