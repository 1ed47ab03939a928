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

/// The values of the two heaviest keys times their weights, the rest, and their sum.
Node blendOf(const Theme& theme, const Table& weights, const Table& V, const Table& Z, int query) {
    const CellsStyle style{.colour = theme.value, .scale = ColourScale::signedFor(V.values), .decimals = 2};
    const std::vector<int> order = ranked(weights.values.row(query));
    // From the numbers as they are written, so that the sum can be checked.
    const auto written = [](const Matrix& values) -> Matrix { return (100 * values).array().round() / 100; };
    const Matrix shares = written(weights.values), values = written(V.values), output = written(Z.values);
    Table rest{output.row(query)};
    std::vector<Nodes> rows;
    for (const int key : {order[0], order[1]}) {
        rest.values -= shares(query, key) * values.row(key);
        rows.push_back({{},
                        textOf(i18n("value of %1", inQuotes(weights.columnLabels[key])),
                               {wordSize::label, theme.value})});
        rows.push_back(
            {rowOf({key == order[0] ? Node() : signOf("+"),
                    numberOf(weights, query, key, 2, {wordSize::label, theme.weight, true}), signOf("×")},
                   {.gap = 4, .wraps = false}),
             vectorOf(V, key, style)});
    }
    rest.working = [=, sum = rest.values](int, int column) {
        QStringList terms{plainNumber(output(query, column))};
        for (const int key : {order[0], order[1]})
            terms << plainNumber(shares(query, key)) + " × " + factorText(values(key, column));
        return terms.join(" − ") + " = " + formatNumber(sum(0, column), 2);
    };
    rows.push_back({{}, noteOf(i18n("the rest, already weighted"))});
    rows.push_back({signOf("+"), vectorOf(rest, 0, style)});
    rows.push_back(
        {{}, textOf(i18n("output of %1", inQuotes(weights.rowLabels[query])), {wordSize::label, {}, true})});
    rows.push_back({signOf("="), vectorOf(Z, query, style)});
    return gridOf(rows, {.columnGap = 8, .rowGap = 10, .firstColumn = Qt::AlignRight});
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
    const QString asker = inQuotes(weights.rowLabels[query]), found = inQuotes(weights.columnLabels[best]);

    const auto upright = [&](const QString& name, const Table& table, int row, const QColor& colour) {
        return columnOf(
            {paragraphOf(name, {wordSize::label, colour}, 90),
             enlarged(1.15, vectorOf(table, row, {.colour = colour, .decimals = 2, .upright = true}))},
            {.gap = 8, .centreOn = 1});
    };
    const Node score = numberOf(scores, query, best, 2, {wordSize::token, {}, true});
    const Node scoring =
        columnOf({rowOf({upright(i18n("query of %1", asker), Q, query, theme.query), signOf("·"),
                         upright(i18n("key of %1", found), K, best, theme.key)},
                        {.gap = 8, .wraps = false}),
                  rowOf({formulaOf(QString(R"(÷\sqrt{%1} =)").arg(Q.columns()), {26}), score},
                        {.gap = 10, .wraps = false})},
                 {.gap = 22});
    std::vector<Nodes> rows{
        {{}, textOf(i18n("score")), textOf(i18n("weight"), {wordSize::label, theme.weight})}};
    for (int j = 0; j < weights.columns(); ++j)
        rows.push_back(
            {wordOf(trace->keys(Kind::Encoder)[j], {wordSize::token, theme.key, j == best})
                 .named("source" + asText(j))
                 .onClick(controls::pocketToken.set(j)),
             numberOf(scores, query, j, 2, {wordSize::label, {}, j == best}).aligned(Qt::AlignRight),
             numberOf(weights, query, j, 2, {wordSize::label, theme.weight, j == best}),
             weightBarOf(weights.values(query, j), 110, 26)});
    page.add(outline(rows[best + 1][1], theme.text));
    page.add(outline(score, theme.text));
    const auto stage = [&](const QString& name, const Node& picture) {
        return columnOf(
            {textOf(name, {wordSize::token, {}, true}), panelOf(atLeast({0, 370}, picture), {.padding = 12})},
            {.gap = 10, .centreOn = 1});
    };
    page.show(rowOf(
        {stage(i18n("Score each key"), scoring), stepArrow(),
         stage("Softmax", gridOf(rows, {.columnGap = 14, .rowGap = 18})), stepArrow(),
         stage(i18n("Blend the values"), blendOf(theme, weights, V, tableOf(Stage::HeadOutput), query))},
        {.gap = 6}));

    page.setNumbers(weights);
    page.addFootnote(i18n("one of the encoder’s two attentions (head %1)", head));
    page.setHint(i18n("Click a word to let it ask"));
    page.setCaption(i18n("These numbers were learned, not made by hand. The query of %1 fits the key of %2 "
                         "best, so the value of %2 gets the largest weight, %3, in the output.",
                         asker, found, formatNumber(weights.values(query, best), 2)));
    page.setNotes(
        i18n("The pocket model is a trained Transformer so small that its numbers can be checked by hand. "
             "Multiply the query by a key, number by number, add up and halve, for its score. Softmax gives "
             "the weights, and they blend the values. Every other word does the same at the same time."));
}

} // namespace attnlab::lessons::self_attention
