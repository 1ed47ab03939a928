// The decoder on the pocket model, where every number can be shown.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// The cross-attention head and row that the pocket steps look at, and the key that it weighs most.
struct Reading {
    Reading(Page& page, const Trace& trace) {
        const int heads = trace.heads(Kind::Cross);
        // A head that looks far ahead in the source shows best that order doesn't matter.
        Vector ahead(heads);
        for (int index = 0; index < heads; ++index) {
            const QPoint link = tellingLink(trace, {Kind::Cross, 0, index});
            ahead[index] = static_cast<float>(link.x() - link.y());
        }
        head = {Kind::Cross, 0, page.index(controls::pocketHead, heads, largestAt(ahead))};
        const int rows = static_cast<int>(trace.written().size());
        row = page.index(controls::pocketRow, rows, tellingLink(trace, head).y());
        key = largestAt(trace.row(siteOf(head, Stage::Weights), row));
        nextRow = controls::pocketRow.set((row + 1) % rows);
        nextHead = controls::pocketHead.set((head.head + 1) % heads);
    }

    Head head;
    int row = 0;
    int key = 0;
    Edit nextRow;
    Edit nextHead;
};

Node roleName(const QString& text, const QColor& colour) {
    return mathOf(text, {wordSize::label, colour});
}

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
                  {24}),
        pinOf(scores, row, key));
}

} // namespace

void pocketCross(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const Reading reading(page, *trace);
    const int row = reading.row, key = reading.key, shown = revealedParts(page, 2);
    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(reading.head, stage)); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), V = tableOf(Stage::Value),
                scores = tableOf(Stage::Scores), weights = tableOf(Stage::Weights);
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const bool weighed = shown >= 1, blended = shown >= 2;

    TokenAxis axis(weights.columns(), key, 7);
    const Node output = vectorOf(tableOf(Stage::HeadOutput), row, {.colour = theme.value}).hidden(!blended);
    const Node word = chipOf(trace->written()[row], {theme.weight, true}).onClick(reading.nextRow);
    axis.addCentred(rowOf({output, rowOf({stepArrow(i18n("helps to write")), word}, {.gap = 10})},
                          {.gap = 10, .centreOn = 0})
                        .hidden(!blended),
                    roleName(i18n("output"), theme.value).hidden(!blended));
    axis.addSpace(30, 70);
    const Nodes values = axis.addRow(roleName(i18n("value $v$"), theme.value).hidden(!blended), [&](int j) {
        return vectorOf(V, j, {.colour = theme.value, .quiet = j != key}).hidden(!blended);
    });
    axis.addRow(roleName(i18n("weight"), theme.weight).hidden(!weighed), [&](int j) {
        return barOf(weights, row, j, {.quiet = j != key, .tallest = 70}).hidden(!weighed);
    });
    axis.addRow(formulaOf(QString("\\q{q}·\\k{k}/\\sqrt{%1}").arg(Q.columns()), {24}).hidden(!weighed),
                [&](int j) {
                    return numberOf(scores, row, j, 1,
                                    {wordSize::label, j == key ? theme.text : theme.muted, j == key})
                        .hidden(!weighed);
                });
    axis.addRow(roleName(i18n("key $k$"), theme.key),
                [&](int j) { return vectorOf(K, j, {.colour = theme.key, .quiet = j != key}); });
    const Nodes words = axis.addRow(label(i18n("Encoder"), encoderColour(theme), true), [&](int j) {
        return wordOf(source[j], {28, {}, j == key}).named(glideName("source", j));
    });
    axis.addSpace(12, 22);
    const Node query = vectorOf(Q, row, {.colour = theme.query}).onClick(reading.nextHead);
    const Node asker = rowOf({WrittenSoFar(theme, *trace, row, decoderColour(theme)).line,
                              stepArrow(i18n("query $q$"), false, theme.query), query},
                             {.gap = 8, .centreOn = 2});
    axis.addOver(key, key, asker, label(i18n("Decoder"), decoderColour(theme), true));
    if (!page.isNarrow())
        axis.addCentred(workedScore(Q, K, scores, row, key).hidden(!weighed),
                        textOf(i18n("score of %1", quotedToken(source[key])), {wordSize::note, theme.muted})
                            .hidden(!weighed));
    page.show(axis);
    if (!page.isNarrow())
        page.add(arrow(query, words[key], {theme.query, 3}));
    for (int j = 0; j < weights.columns(); ++j)
        page.add(ribbon(values[j], output, weights.values(row, j), theme.value, 44));

    page.setNumbers(weights);
    page.addFootnote(i18n("head %1", reading.head.head));
    page.setHint(i18n("Click the word at the top to move on to the next one."));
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

void cache(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
    // The pass that writes the end token is left out.
    const int count = std::max(1, static_cast<int>(tokens.size()) - 1);
    const int row =
        page.control(
            controls::cachedPasses,
            {.high = count, .initial = count, .walked = true, .resettable = false, .counted = true}) -
        1;
    const Head head = backwardHead(*trace);
    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(head, stage)); };
    const Table weights = tableOf(Stage::Weights);

    TokenAxis axis(count, row, 10);
    const Node output = vectorOf(tableOf(Stage::HeadOutput), row, {.colour = theme.value});
    axis.addOver(row, row, output, roleName(i18n("output"), theme.value));
    axis.addSpace(30, 76);
    const auto addKept = [&](Stage stage, const QString& name, const QColor& colour) {
        const Table table = tableOf(stage);
        return axis.addRow(roleName(name, colour), [&](int j) {
            return vectorOf(table, j, {.colour = j < row ? theme.muted : colour, .quiet = j < row})
                .named(name + asText(j))
                .hidden(j > row);
        });
    };
    const Nodes values = addKept(Stage::Value, i18n("value $v$"), theme.value);
    const Nodes keys = addKept(Stage::Key, i18n("key $k$"), theme.key);
    const Node kept =
        label(row > 1 ? i18n("KV cache: kept from earlier passes") : i18n("KV cache"), theme.text, true)
            .hidden(row == 0);
    axis.addOver(0, std::max(0, row - 1), kept);
    axis.addSpace(2, 10);
    const Nodes queries = axis.addRow(roleName(i18n("query $q$"), theme.query), [&](int j) {
        return j == row ? vectorOf(tableOf(Stage::Query), j, {.colour = theme.query})
                        : blockOf(i18n("not kept"), theme.muted,
                                  {.size = {150, 38}, .dashed = true, .textSize = wordSize::note})
                              .hidden(j > row);
    });
    axis.addSpace(2, 10);
    const Nodes words = axis.addRow({}, [&](int j) {
        return chipOf(tokens[j], {j == row ? decoderColour(theme) : QColor(), j == row})
            .named(glideName("input", j))
            .hidden(j > row);
    });
    axis.addOver(row, row, textOf(i18n("computed now"), {wordSize::label, decoderColour(theme), true}));
    page.show(axis);
    page.add(shade(values[row] | queries[row] | words[row], theme.tint(decoderColour(theme), 0.7), 4));
    if (row > 0)
        page.add(outline(values[0] | keys[row - 1] | (page.isNarrow() ? Node() : kept), theme.text, false,
                         page.isNarrow() ? 1 : 4));
    for (int j = 0; j <= row; ++j)
        page.add(ribbon(values[j], output, weights.values(row, j), theme.value, 44));

    page.setNumbers(tableOf(Stage::Key));
    page.addFootnote(i18n("self-attention, head %1; bands are its weights", head.head));
    page.setCaption(
        row == 0 ? i18n("The first pass computes a query, a key and a value for %1. The key and the value go "
                        "into the cache; the query is never needed again.",
                        quotedToken(tokens[row]))
                 : i18n("Under the mask, %1 changes nothing before it. So only its own query, key and value "
                        "are computed; the earlier keys and values are just read back.",
                        quotedToken(tokens[row])));
    page.setNotes(
        i18n("Every layer and head has a cache of its own, which grows by one key and one value with each "
             "token. Cross-attention’s keys and values are kept too: they come from the source, so they are "
             "computed once. Queries and outputs are not kept. The cache saves work and costs memory, and "
             "the words that are written stay the same."));
}

void endToEnd(Page& page) {
    const Theme& theme = page.theme();
    const Pocket pocket = runPocket(page);
    const TracePtr& trace = pocket.trace;
    const Reading reading(page, *trace);
    const int row = reading.row, shown = revealedParts(page, 2);
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const auto block = [](const QString& name, const QColor& colour, bool solid = false) {
        return blockOf(name, colour, {.size = {0, 30}, .solid = solid, .textSize = wordSize::note});
    };

    const auto sourceAt = [&](Stage stage) {
        return matrixOf(page.table(trace, {Kind::Encoder, stage}),
                        {.cells = {.colour = reads}, .litRow = reading.key});
    };
    const CellsNode encoded = sourceAt(Stage::FeedForwardNorm);
    const Node encoder =
        upwards({encoded, block(i18n("self-attention + feed-forward"), reads, true), sourceAt(Stage::Input)});

    const auto vectorAt = [&](Kind kind, Stage stage) {
        return vectorOf(page.table(trace, {kind, stage}), row, {.colour = writes});
    };
    const Node last = vectorAt(Kind::Decoder, Stage::FeedForwardNorm),
               crossing = block(i18n("cross-attention"), writes, true);
    const Node decoder =
        upwards({last, block(i18n("feed-forward"), writes, true), vectorAt(Kind::Cross, Stage::AttentionNorm),
                 crossing, vectorAt(Kind::Decoder, Stage::AttentionNorm),
                 block(i18n("masked self-attention"), writes, true), vectorAt(Kind::Decoder, Stage::Input),
                 block(i18n("embedding + position"), writes), WrittenSoFar(theme, *trace, row, writes).line});

    constexpr int listed = 3;
    const std::vector<RankedBar> logits = candidateBars(page, trace, row, listed, Stage::Logits);
    const std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    const Node linear = block(i18n("linear"), writes, true);
    const Node choice =
        upwards({chipOf(trace->written()[row], {theme.weight, true, false, 32}).onClick(reading.nextRow),
                 rankedBarsOf(chances, 1, 110), block("softmax", writes, true),
                 rankedBarsOf(logits, std::max(1.0, logits.front().value), 110), linear});
    const auto stage = [&](const QString& name, const QColor& colour, const Node& part, int number) {
        return columnOf({label(name, colour, true), part}, {.gap = 6}).hidden(number > shown);
    };
    page.show(rowOf({stage(i18n("Encoder"), reads, encoder, 0), space(30, 70),
                     stage(i18n("Decoder"), writes, decoder, 1), space(20, 50),
                     stage(i18n("the next word"), theme.weight, choice, 2)},
                    {.gap = 0, .align = Qt::AlignTop}));
    if (!page.isNarrow()) {
        const Vector weights = trace->row(siteOf(reading.head, Stage::Weights), row);
        for (int j = 0; j < weights.size(); ++j)
            page.add(arrow(encoded.row(j), crossing,
                           {.colour = withAlpha(reads, 0.5),
                            .width = 1 + 12 * weights[j],
                            .head = false,
                            .from = Side::Right,
                            .to = Side::Left}));
        page.add(
            arrow(last, linear, {.route = LinkStyle::Route::Elbow, .from = Side::Right, .to = Side::Left}));
    }

    page.setNumbers(probabilityTable(trace->candidates(row, listed)));
    page.addFootnote(i18n("sublayers include their residual and norm; bands are head %1", reading.head.head));
    page.setHint(i18n("Click the word at the top to move on to the next one."));
    page.setCaption(
        i18n("The encoder turns each source token into a vector. The vector of %1 then reads the words "
             "before it, reads the source, and becomes %2, with %3.",
             quotedToken(trace->queries(Kind::Decoder)[row]), quotedToken(trace->written()[row]),
             chances.front().text));
    page.setNotes(i18n(
        "This model has %1 parameters, and a large one differs from it in width and depth, not in kind. "
        "At the bottom left are the source’s embeddings with their positions added. Any number opens the "
        "arithmetic that made it, and can be followed back to the tokens.",
        static_cast<int>(pocket.model->info().parameters)));
}

} // namespace attnlab::lessons::decoder
