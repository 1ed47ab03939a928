// The KV cache, on the pocket model.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {

void cache(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
    // The pass that writes the end token is left out.
    const int count = std::max(1, static_cast<int>(tokens.size()) - 1);
    const Head head = backwardHead(*trace);
    // It opens on a pass with much in the cache, and much of its weight there.
    const Matrix all = trace->matrix(siteOf(head, Stage::Weights));
    Vector read(count);
    for (int pass = 0; pass < count; ++pass)
        read[pass] = static_cast<float>(pass) * (1 - all(pass, pass));
    const int telling = largestAt(read);
    const int row =
        page.control(
            controls::cachedPasses,
            {.high = count, .initial = telling + 1, .walked = true, .resettable = false, .counted = true}) -
        1;

    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(head, stage)); };
    const Table weights = tableOf(Stage::Weights);

    // Stepping keeps room for the passes to come; an export has none to come.
    TokenAxis axis(page.setup().onScreen ? count : row + 1, row, 10);
    const Node output = vectorOf(tableOf(Stage::HeadOutput), row, {.colour = theme.value});
    axis.addOver(row, row, output, roleName(i18n("output"), theme.value));
    axis.addSpace(30, 110);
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
    axis.addSpace(2, 14);
    const Nodes queries = axis.addRow(roleName(i18n("query $q$"), theme.query), [&](int j) {
        return j == row ? vectorOf(tableOf(Stage::Query), j, {.colour = theme.query})
                        : blockOf(i18n("not kept"), theme.muted,
                                  {.size = {150, 38}, .dashed = true, .textSize = wordSize::note})
                              .hidden(j > row);
    });
    axis.addSpace(2, 14);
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

} // namespace attnlab::lessons::decoder
