// Cross-attention on the pocket model, where every number can be shown.

#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// The sum of products behind one score, from the numbers as they are shown.
Node workedScore(const Table& Q, const Table& K, const Table& scores, int row, int key) {
    const auto factor = [](double value) {
        const QString text = formatNumber(value, 1);
        return text.startsWith("−") ? "({" + text + "})" : text;
    };
    QStringList terms;
    for (int i = 0; i < Q.columns(); ++i)
        terms << "\\q{" + factor(Q.values(row, i)) + "}×\\k{" + factor(K.values(key, i)) + '}';
    return explains(
        formulaOf(QString("[%1]\\,/\\sqrt{%2} ≈ {%3}")
                      .arg(terms.join('+'), asText(Q.columns()), formatNumber(scores.values(row, key), 1)),
                  {26}),
        pinOf(scores, row, key));
}

} // namespace

void pocketCross(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const PocketReading reading(page, *trace);
    const int row = reading.row, key = reading.key, shown = revealedParts(page, 2);
    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(reading.head, stage)); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), V = tableOf(Stage::Value),
                scores = tableOf(Stage::Scores), weights = tableOf(Stage::Weights);
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const bool weighed = shown >= 1, blended = shown >= 2;

    TokenAxis axis(weights.columns(), key, 7);
    const Node output = vectorOf(tableOf(Stage::HeadOutput), row, {.colour = theme.value}).hidden(!blended);
    const Node word = chipOf(trace->written()[row], {theme.weight, true, false, 32}).onClick(reading.nextRow);
    axis.addCentred(
        rowOf({output, rowOf({stepArrow(i18n("helps to write")), word,
                              label(i18n("not %1", quotedToken(trace->candidates(row, 2).back().token)),
                                    theme.muted)},
                             {.gap = 10})},
              {.gap = 10, .centreOn = 0})
            .hidden(!blended),
        roleName(i18n("output"), theme.value).hidden(!blended));
    axis.addSpace(30, 84);
    const Nodes values = axis.addRow(roleName(i18n("value $v$"), theme.value).hidden(!blended), [&](int j) {
        return vectorOf(V, j, {.colour = theme.value, .quiet = j != key}).hidden(!blended);
    });
    axis.addRow(roleName(i18n("weight"), theme.weight).hidden(!weighed), [&](int j) {
        return barOf(weights, row, j, {.quiet = j != key, .tallest = 84}).hidden(!weighed);
    });
    axis.addRow(formulaOf(QString("\\q{q}·\\k{k}/\\sqrt{%1}").arg(Q.columns()), {24}).hidden(!weighed),
                [&](int j) {
                    return numberOf(scores, row, j, 1,
                                    {wordSize::token, j == key ? theme.text : theme.muted, j == key})
                        .hidden(!weighed);
                });
    axis.addRow(roleName(i18n("key $k$"), theme.key),
                [&](int j) { return vectorOf(K, j, {.colour = theme.key, .quiet = j != key}); });
    const Nodes words = axis.addRow(label(i18n("Encoder"), encoderColour(theme), true), [&](int j) {
        return wordOf(source[j], {36, {}, j == key}).named(glideName("source", j));
    });
    axis.addSpace(12, 22);
    const Node query = vectorOf(Q, row, {.colour = theme.query});
    const Node asker =
        rowOf({WrittenSoFar(theme, *trace, row, decoderColour(theme)).line,
               stepArrow(i18n("query $q$"), false, theme.query).onClick(reading.nextHead), query},
              {.gap = 8, .centreOn = 2});
    axis.addOver(key, key, asker, label(i18n("Decoder"), decoderColour(theme), true));
    if (!page.isNarrow())
        axis.addOver(key, key, workedScore(Q, K, scores, row, key).hidden(!weighed));
    page.show(axis);
    if (!page.isNarrow())
        page.add(arrow(query, words[key], {theme.query, 3}));
    for (int j = 0; j < weights.columns(); ++j)
        page.add(ribbon(values[j], output, weights.values(row, j), theme.value, 44));

    page.setNumbers(weights);
    page.addFootnote(i18n("head %1", reading.head.head));
    page.setHint(
        i18n("Click the word at the top for the next word, or the query’s arrow for the other head."));
    page.setCaption(
        i18n("The query comes from the decoder, the keys and values from the source. To write %1, it "
             "matches %2 best, and takes in %3 of that token’s value.",
             quotedToken(trace->written()[row]), quotedToken(source[key]),
             formatNumber(weights.values(row, key), 2)));
    page.setNotes(
        i18n("This is the attention of lesson 4, done with queries, keys and values. The step opens on the "
             "head and word that look furthest ahead in the source: a French article, for one, depends on "
             "a noun that has not been translated yet. The output is joined with the other head’s, "
             "projected, and added to the decoder’s vector."));
}

} // namespace attnlab::lessons::decoder
