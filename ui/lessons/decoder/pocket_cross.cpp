// Cross-attention on the pocket model, where every number can be shown.

#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// A score, worked from the query and the key as they are written.
struct WorkedScore {
    WorkedScore(const Vector& query, const Vector& key) {
        const auto shown = [](double value) { return std::round(100 * value) / 100; };
        const auto factor = [](double value) {
            const QString text = formatNumber(value, 2);
            return text.startsWith("−") ? "({" + text + "})" : text;
        };
        QStringList terms;
        double sum = 0;
        for (int i = 0; i < query.size(); ++i) {
            const double q = shown(query[i]), k = shown(key[i]);
            terms << "\\q{" + factor(q) + "}×\\k{" + factor(k) + '}';
            sum += q * k;
        }
        text = formatNumber(sum / std::sqrt(query.size()), 2);
        formula = QString("[%1]\\,/\\sqrt{%2} ≈ {%3}").arg(terms.join('+'), asText(query.size()), text);
    }

    QString text;
    QString formula;
};

} // namespace

void pocketCross(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const PocketReading reading(page, *trace);
    const int row = reading.row, key = reading.key, shown = revealedParts(page, 2);
    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(reading.head, stage)); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), scores = tableOf(Stage::Scores),
                weights = tableOf(Stage::Weights);
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const bool weighed = shown >= 1, blended = shown >= 2;

    const bool wide = !page.isNarrow();
    const auto ifWide = [&](const Node& part) { return wide ? part : Node(); };
    const Node query = vectorOf(Q, row, {.colour = theme.query, .decimals = 2});
    const Node asker = WrittenSoFar(theme, *trace, row, decoderColour(theme), wordSize::note).line;
    const Node decoder = label(i18n("Decoder"), decoderColour(theme), true);
    const Node asks = roleName(i18n("query $q$"), theme.query).onClick(reading.nextHead);
    const Node encoder = label(i18n("Encoder"), encoderColour(theme), true);
    const Node valuesName = roleName(i18n("value $v$"), theme.value).hidden(!blended);
    const Node valuesFrom = label(i18n("Encoder"), encoderColour(theme), true).hidden(!blended);
    Anchor keys = encoder, values = valuesFrom | valuesName;
    std::vector<Nodes> lines{
        {decoder, asks},
        {wide ? rowOf({asker, space(26)}, {.gap = 0}) : asker, query},
        {atLeast({1, 14}, {})},
        {encoder, roleName(i18n("key $k$"), theme.key), ifWide(atLeast({20, 0}, {})),
         formulaOf(QString("\\q{q}·\\k{k}/\\sqrt{%1}").arg(Q.columns()), {22}).hidden(!weighed),
         ifWide(label("softmax", theme.muted).hidden(!weighed)),
         label(i18n("weight"), theme.weight).aligned(Qt::AlignLeft).hidden(!weighed), ifWide(valuesName)}};
    lines[1].resize(lines.back().size());
    lines[1].back() = ifWide(valuesFrom.aligned(Qt::AlignBottom));
    const Node output = blockOf(i18n("weighted sum"), theme.value, {.size = {0, 56}}).hidden(!blended);
    std::vector<Link> ribbons;
    for (int j = 0; j < weights.columns(); ++j) {
        const float weight = weights.values(row, j);
        const Node word = wordOf(source[j], {wordSize::token, {}, j == key}).named(glideName("source", j));
        const Node itsKey = vectorOf(K, j, {.colour = theme.key, .decimals = 2, .quiet = j != key});
        const Node score =
            atLeast({70, 0}, explains(label(WorkedScore(Q.values.row(row), K.values.row(j)).text,
                                            j == key ? theme.text : theme.muted, j == key),
                                      pinOf(scores, row, j)))
                .hidden(!weighed);
        const Node bar = rankedBarsOf({{.value = weight,
                                        .text = formatNumber(weight, 2),
                                        .strong = j == key,
                                        .pin = pinOf(weights, row, j)}},
                                      1, 110)
                             .hidden(!weighed);
        const Node value =
            blockOf("$v_" + asText(j) + '$', theme.value, {.size = {60, 30}, .textSize = wordSize::note})
                .hidden(!blended);
        lines.push_back({word, itsKey, {}, score, {}, bar, ifWide(value)});
        keys = keys | word | itsKey;
        values = values | value;
        if (!wide)
            continue;
        page.add(arrow(query, score,
                       {.colour = theme.query,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Right,
                        .to = Side::Left}));
        page.add(arrow(score, bar, {.from = Side::Right, .to = Side::Left}));
        ribbons.push_back(arrow(value, output,
                                {.colour = withAlpha(theme.value, 0.55),
                                 .width = 1 + 22 * weight,
                                 .head = false,
                                 .from = Side::Right,
                                 .to = Side::Left}));
    }
    page.add(shade(decoder | asker | query, theme.tint(decoderColour(theme), 0.8), 5));
    page.add(shade(spanning(keys | asker, keys), theme.tint(encoderColour(theme), 0.8), 5));
    if (wide)
        page.add(
            arrow(asker, query, {.colour = decoderColour(theme), .from = Side::Right, .to = Side::Left}));
    if (wide && blended)
        page.add(shade(values, theme.tint(encoderColour(theme), 0.8), 5));
    for (const Link& link : ribbons)
        page.add(link);
    const Node word = chipOf(trace->written()[row], {theme.weight, true, false, 32}).onClick(reading.nextRow);
    const Node result =
        columnOf({word.hidden(!blended), label(i18n("helps to write"), theme.muted).hidden(!blended),
                  stepArrow({}, true).hidden(!blended), output},
                 {.gap = 6, .centreOn = 2});
    const Node table =
        gridOf(lines, {.columnGap = wide ? 14.0 : 4.0, .rowGap = 3, .firstColumn = Qt::AlignRight});
    const Node worked =
        rowOf({wordOf(source[key], {wordSize::label, {}, true}),
               explains(formulaOf(WorkedScore(Q.values.row(row), K.values.row(key)).formula, {24}),
                        pinOf(scores, row, key))},
              {.gap = 16});
    page.show(wide ? columnOf({rowOf({table, result}, {.gap = 44}), worked.hidden(!weighed)}, {.gap = 14})
                   : columnOf({table, word.hidden(!blended)}, {.gap = 10}));

    page.setNumbers(weights);
    page.addFootnote(i18n("head %1", reading.head.head));
    page.setHint(
        i18n("Click the word at the top for the next word, or the query’s name for the other head."));
    const std::string& written = trace->written()[row].text;
    // The pocket's English sentences end in their noun.
    const bool agrees = (written == "un" || written == "une") && key + 2 == weights.columns();
    const QString writes = quotedToken(trace->written()[row]), reads = quotedToken(source[key]),
                  share = formatNumber(weights.values(row, key), 2);
    page.setCaption(
        agrees ? i18n("In the pocket model, the query that writes %1 matches %2 best, with a weight of %3. "
                      "A likely reason: the noun decides if the French article is “un” or “une”.",
                      writes, reads, share)
               : i18n("In the pocket model, the query that writes %1 matches %2 best, with a weight of %3. "
                      "The query is the decoder’s; the keys and values are the source’s.",
                      writes, reads, share));
    page.setNotes(
        i18n("This is the attention of lesson 4, done with queries, keys and values. The step opens on the "
             "word that is taken furthest out of order: a French article, for one, depends on "
             "a noun that has not been translated yet. The output is joined with the other head’s, "
             "projected, and added to the decoder’s vector."));
}

} // namespace attnlab::lessons::decoder
