// The KV cache.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {

void cache(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = ownTranslation(page);
    const TracePtr& trace = stack.trace;
    const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
    const int count = static_cast<int>(tokens.size());
    const Head head = backwardHead(*trace);
    // Enough in the cache to see it, and before the full stop.
    const int telling = std::clamp(count - 2, 0, 5);
    const int row =
        page.control(
            controls::cachedPasses,
            {.high = count, .initial = telling + 1, .walked = true, .resettable = false, .counted = true}) -
        1;

    const Table weights = page.table(trace, siteOf(head, Stage::Weights));

    // Stepping keeps room for the passes to come; an export has none to come.
    TokenAxis axis(page.setup().onScreen ? count : row + 1, row, 6);
    const auto vector = [&](const char* letter, int j, const QColor& colour) {
        return blockOf(QString("$%1_%2$").arg(letter, asText(j)), colour,
                       {.size = {120, 38}, .solid = j == row})
            .named(glideName(letter, j))
            .hidden(j > row);
    };
    const Node output = axis.addOver(row, row, blockOf(i18n("output"), theme.value, {.size = {120, 38}}));
    axis.addSpace(30, 60);
    const Nodes shares = axis.addRow(label(i18n("weight"), theme.weight), [&](int j) {
        return numberOf(weights, row, j, 2, {wordSize::label, theme.weight, true}).hidden(j > row);
    });
    axis.addSpace(2);
    const Nodes values = axis.addRow(roleName(i18n("value $v$"), theme.value),
                                     [&](int j) { return vector("v", j, theme.value); });
    const Node kept = axis.addOver(
        0, std::max(0, row - 1),
        label(row > 1 ? i18n("KV cache: %1 pairs reused", row) : i18n("KV cache"), theme.text, true)
            .hidden(row == 0));
    const Nodes keys =
        axis.addRow(roleName(i18n("key $k$"), theme.key), [&](int j) { return vector("k", j, theme.key); });
    axis.addSpace(44, 70);
    const Nodes queries = axis.addRow(roleName(i18n("query $q$"), theme.query), [&](int j) {
        return j == row ? vector("q", j, theme.query)
                        : blockOf(i18n("not kept"), theme.muted,
                                  {.size = {120, 38}, .dashed = true, .textSize = wordSize::note})
                              .hidden(j > row);
    });
    const Nodes words = axis.addRow({}, [&](int j) {
        return chipOf(tokens[j], {j == row ? decoderColour(theme) : QColor(), j == row})
            .named(glideName("input", j))
            .hidden(j > row);
    });
    axis.addOver(row, row, textOf(i18n("computed now"), {wordSize::label, decoderColour(theme), true}));
    page.show(axis);
    page.add(shade(values[row] | queries[row] | words[row], theme.tint(decoderColour(theme), 0.7), 6));
    if (row > 0)
        page.add(outline(values[0] | keys[row - 1] | (page.isNarrow() ? Node() : kept), theme.text, false,
                         page.isNarrow() ? 1 : 6));
    for (int j = 0; j <= row; ++j) {
        page.add(ribbon(shares[j], output, weights.values(row, j), theme.value, 30));
        if (!page.isNarrow())
            page.add(arrow(queries[row], keys[j],
                           {.colour = theme.query,
                            .route = LinkStyle::Route::Elbow,
                            .from = Side::Top,
                            .to = Side::Bottom}));
    }

    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        row == 0 ? i18n("The first pass computes a query, a key and a value for %1. The key and the value go "
                        "into the cache; the query is never needed again.",
                        quotedToken(tokens[row]))
                 : i18n("Under the mask, %1 changes nothing before it. So only its own query, key and value "
                        "are computed. That query then reads every key and value, the cached ones too.",
                        quotedToken(tokens[row])));
    page.setNotes(stack.continues()
                      ? i18n("Every layer has a cache of its own, which grows with each token. The text that "
                             "you typed is known from the start, so in practice one pass fills the cache for "
                             "all of it. Queries and outputs are not kept. The cache saves work and costs "
                             "memory, and the words that are written stay the same.")
                      : i18n("Every layer and head has a cache of its own, which grows by one key and one "
                             "value with each "
                             "token. Cross-attention’s keys and values are kept too: they come from the "
                             "source, so they are "
                             "computed once. Queries and outputs are not kept. The cache saves work and "
                             "costs memory, and "
                             "the words that are written stay the same."));
}

} // namespace attnlab::lessons::decoder
