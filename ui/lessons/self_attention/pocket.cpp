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

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const int clearer = leadsOf(*trace, 1).maxCoeff() > leadsOf(*trace, 0).maxCoeff() ? 1 : 0;
    const int head = page.control(controls::pocketHead, {.initial = clearer, .resettable = false});
    const auto tableOf = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage, 0, head}); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), V = tableOf(Stage::Value);
    const Table scores = tableOf(Stage::Scores), weights = tableOf(Stage::Weights);
    const int query = page.index(controls::pocketToken, weights.rows(), largestAt(leadsOf(*trace, head)));
    const int best = largestAt(weights.values.row(query));
    const bool upright = page.isNarrow();

    TokenAxis axis(weights.columns(), best, 5);
    const Node output =
        axis.addOver(query, query, vectorOf(tableOf(Stage::HeadOutput), query, {.colour = theme.value}),
                     roleName(theme, Stage::HeadOutput));
    axis.addSpace(30, 70);
    const Nodes values = axis.addRow(roleName(theme, Stage::Value), [&](int j) {
        return vectorOf(V, j, {.colour = theme.value, .quiet = j != best, .upright = upright});
    });
    axis.addRow(textOf(i18n("weight"), {wordSize::label, theme.weight}), [&](int j) {
        return barOf(weights, query, j, barsFor(weights, query, {.quiet = j != best, .tallest = 100}));
    });
    axis.addRow(formulaOf(QString(R"(\q{q}·\k{k}/\sqrt{%1})").arg(Q.columns()), {22}), [&](int j) {
        return numberOf(scores, query, j, 2,
                        {wordSize::label, j == best ? theme.text : theme.muted, j == best});
    });
    const Nodes keys = axis.addRow(roleName(theme, Stage::Key), [&](int j) {
        return vectorOf(K, j, {.colour = theme.key, .quiet = j != best, .upright = upright});
    });
    axis.addSpace(30, 56);
    const Node asked = axis.addOver(query, query, vectorOf(Q, query, {.colour = theme.query}),
                                    roleName(theme, Stage::Query));
    axis.addRow({}, [&](int j) {
        const QColor colour = j == query ? theme.query : j == best ? theme.key : QColor();
        return chipOf(trace->keys(Kind::Encoder)[j],
                      {.colour = colour, .bold = colour.isValid(), .size = upright ? wordSize::token : 32})
            .named("source" + asText(j))
            .onClick(controls::pocketToken.set(j));
    });
    page.show(axis);
    for (int j = 0; j < weights.columns(); ++j) {
        page.add(arrow(asked, keys[j], {withAlpha(theme.query, j == best ? 1 : 0.45), j == best ? 3 : 1.5}));
        page.add(ribbon(values[j], output, weights.values(query, j),
                        withAlpha(theme.value, j == best ? 1 : 0.45)));
    }

    page.setNumbers(weights);
    page.addFootnote(i18n("head %1 of the encoder", head));
    page.setHint(i18n("Click a word to let it ask"));
    const QString asker = inQuotes(weights.rowLabels[query]), found = inQuotes(weights.columnLabels[best]);
    const QString share = formatNumber(weights.values(query, best), 2);
    const bool even = weights.values(query, best) < 1.5 / weights.columns();
    page.setCaption(
        even ? i18n("Learned numbers, the same steps. The query of %1 fits the key of %2 best, for a weight "
                    "of %3, "
                    "but only just: it takes a little from every word.",
                    asker, found, share)
             : i18n("Learned numbers, the same steps. The query of %1 fits the key of %2 best, so that value "
                    "gets the largest weight, %3, in the new vector of %1.",
                    asker, found, share));
    page.setNotes(i18n(
        "The pocket model is a trained Transformer so small that nothing need be left out. Read upwards: "
        "multiply the query by a key, number by number, add up and halve, for its score. Softmax gives the "
        "weights, and they blend the values. Every other word does the same at the same time. Its sentences "
        "are so simple that its encoder has little need of context, so its weights may be nearly even."));
}

} // namespace attnlab::lessons::self_attention
