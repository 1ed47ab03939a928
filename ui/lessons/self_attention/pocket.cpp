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

/// The head and query to open on: the pack's pair of words where the one does read the other most, else the
/// clearest.
std::pair<int, int> openingOf(const Trace& trace, const QStringList& pair) {
    const QStringList words = labelsOf(trace.queries(Kind::Encoder));
    const auto query = static_cast<int>(words.indexOf(pair.value(0)));
    for (const int head : {0, 1})
        if (query >= 0 &&
            words[largestAt(trace.row({Kind::Encoder, Stage::Weights, 0, head}, query))] == pair.value(1))
            return {head, query};
    const int head = leadsOf(trace, 1).maxCoeff() > leadsOf(trace, 0).maxCoeff() ? 1 : 0;
    return {head, largestAt(leadsOf(trace, head))};
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const QStringList pair = page.pack().lessonExamples.value("self-attention/pocket").value(0);
    const auto [clearer, asking] = openingOf(*trace, pair);
    const int head = page.control(controls::pocketHead, {.initial = clearer, .resettable = false});
    const auto tableOf = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage, 0, head}); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), V = tableOf(Stage::Value);
    const Table scores = tableOf(Stage::Scores), weights = tableOf(Stage::Weights);
    const int query = page.index(controls::pocketToken, weights.rows(), asking);
    const int best = largestAt(weights.values.row(query));
    const QString asker = inQuotes(weights.rowLabels[query]), found = inQuotes(weights.columnLabels[best]);

    const bool narrow = page.isNarrow();
    const auto cells = [](const Table& table, int row) {
        return vectorOf(table, row, {.scale = ColourScale::signedUpTo(3), .decimals = 2});
    };
    const auto heading = [](const QString& name, const QString& how, const QColor& colour) {
        return columnOf({textOf(name, {wordSize::label, colour}), mathOf(how, {wordSize::note, colour})},
                        {.gap = 0});
    };
    const Node asks = textOf(i18n("query of %1", asker), {wordSize::label, theme.query, true});
    const Node wish = cells(Q, query);
    const Node output = explains(blockOf(i18n("output $z$"), theme.value, {.size = {120, 56}, .solid = true}),
                                 pinOf(tableOf(Stage::HeadOutput), query, 0));
    std::vector<Nodes> rows{
        {asks,
         atLeast({0, 70}, wish),
         heading(i18n("score"), QString(R"($\q{q}·\k{k}/\sqrt{%1}$)").arg(Q.columns()), {}),
         heading(i18n("weight"), "softmax", theme.weight),
         {},
         roleName(theme, Stage::Value)}};
    page.add(outline(Anchor(asks) | wish, theme.query, false, 6));
    for (int key = 0; key < weights.columns(); ++key) {
        const bool lit = key == best;
        const float weight = weights.values(query, key);
        const Node name =
            textOf(i18n("key of %1", inQuotes(weights.columnLabels[key])), {wordSize::label, theme.key, lit})
                .onClick(controls::pocketToken.set(key));
        const Node numbers = cells(K, key);
        const Node value = explains(blockOf(QString("$v_{%1}$").arg(key), theme.value,
                                            {.size = {52, 36}, .solid = lit, .textSize = wordSize::number}),
                                    pinOf(V, key, 0));
        rows.push_back({name, numbers,
                        numberOf(scores, query, key, 2, {24, lit ? theme.text : theme.muted, lit})
                            .aligned(Qt::AlignRight),
                        rankedBarsOf({{.value = weight,
                                       .text = formatNumber(weight, 2),
                                       .strong = lit,
                                       .pin = pinOf(weights, query, key)}},
                                     weights.values(query, best), 90),
                        textOf("×"), value});
        if (lit)
            page.add(outline(Anchor(name) | numbers, theme.key, false, 6));
        if (!narrow)
            page.add(arrow(value, output,
                           {.colour = theme.tint(theme.value, 0.5),
                            .width = 1 + 20.0 * weight,
                            .head = false,
                            .from = Side::Right,
                            .to = Side::Left}));
    }
    const GridOptions spacing{.columnGap = 20, .rowGap = 12, .firstColumn = Qt::AlignRight};
    if (narrow) {
        std::vector<Nodes> left, right;
        for (const Nodes& row : rows) {
            left.emplace_back(row.begin(), row.begin() + 2);
            right.emplace_back(row.begin() + 2, row.end());
        }
        page.show(
            columnOf({gridOf(left, spacing), gridOf(right, spacing), stepArrow(), output}, {.gap = 10}));
    } else {
        page.show(rowOf({space(10), gridOf(rows, spacing), space(80), output}, {.gap = 0}));
    }

    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", 0, head));
    page.setHint(i18n("Click a word to let it ask"));
    page.setCaption(i18n("A tiny trained model does the same sums. The query of %1 fits the key of %2 "
                         "best, so the output of %1 takes its largest share, %3, from %2.",
                         asker, found, formatNumber(weights.values(query, best), 2)));
    page.setNotes(
        i18n("The pocket model is a trained Transformer so small that its numbers can be checked by hand. "
             "Multiply the query by a key, number by number, add up and halve, for its score. Softmax gives "
             "the weights, and they blend the values. Every other word does the same at the same time."));
}

} // namespace attnlab::lessons::self_attention
