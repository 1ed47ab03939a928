// Cross-attention on the pocket model: where its queries, keys and values come from.

#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// The encoder, as high as the source's words.
Link encoderOver(const Anchor& place, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        drawBox(part, place.box(), {.fill = colour}, 7);
        drawLabel(part, i18n("Encoder"), place.box().center(),
                  {metrics.text(wordSize::label), inkOn(colour)});
    }};
}

} // namespace

void pocketCross(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const PocketReading reading(page, *trace);
    const int row = reading.row, key = reading.key, shown = revealedParts(page, 2);
    const auto tableOf = [&](Stage stage) { return page.table(trace, siteOf(reading.head, stage)); };
    const Table scores = tableOf(Stage::Scores), weights = tableOf(Stage::Weights);
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const bool weighed = shown >= 1, blended = shown >= 2;

    const bool wide = !page.isNarrow();
    const auto ifWide = [&](const Node& part) { return wide ? part : Node(); };
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const WrittenSoFar soFar(theme, *trace, row, writes, wordSize::number);
    const Node decoder = blockOf(i18n("Decoder"), writes, {.size = {120, 48}, .solid = true});
    const Node query =
        blockOf(i18n("query $q$"), theme.query, {.size = {110, 48}, .solid = true}).onClick(reading.nextHead);
    const Node product = roleName(i18n("softmax of $q·k/\\sqrt{d}$"), theme.weight).hidden(!weighed);
    std::vector<Nodes> lines{{ifWide(soFar.line), ifWide(decoder), query},
                             {{},
                              {},
                              label(i18n("keys"), theme.key),
                              product,
                              ifWide(label(i18n("values"), theme.value).hidden(!blended))}};
    Nodes band, values;
    const LinkStyle fromEncoder{.colour = reads, .from = Side::Right, .to = Side::Left};
    for (int j = 0; j < weights.columns(); ++j) {
        const float weight = weights.values(row, j);
        const Node word = wordOf(source[j], {wordSize::label, {}, j == key}).named(glideName("source", j));
        const Node itsKey =
            explains(blockOf("$k_" + asText(j) + '$', theme.key, {.size = {110, 38}, .solid = j == key}),
                     pinOf(scores, row, j));
        const Node bar = rankedBarsOf({{.value = weight,
                                        .text = formatNumber(weight, 2),
                                        .strong = j == key,
                                        .pin = pinOf(weights, row, j)}},
                                      1, 150)
                             .hidden(!weighed);
        band.push_back(atLeast({120, 38}, {}));
        values.push_back(
            blockOf("$×\\;v_" + asText(j) + '$', theme.value, {.size = {80, 38}, .solid = j == key})
                .hidden(!blended));
        lines.push_back({word, ifWide(band[j]), itsKey, bar, ifWide(values[j])});
        if (wide) {
            page.add(arrow(word, band[j], fromEncoder));
            page.add(arrow(band[j], itsKey, fromEncoder));
            page.add(arrow(itsKey, bar, {.from = Side::Right, .to = Side::Left}));
        }
    }
    const Token& written = trace->written()[row];
    const Node word = chipOf(written, {theme.weight, true, false, 32}).onClick(reading.nextRow);
    const Node output = blockOf(i18n("weighted sum"), theme.value, {.size = {0, 56}});
    const Node result =
        columnOf({output, atLeast({0, 44}, stepArrow(i18n("helps to write"))), word, glossOf(page, written)},
                 {.gap = 4, .centreOn = 0});
    const Node table =
        gridOf(lines, {.columnGap = wide ? 32.0 : 12.0, .rowGap = 10, .firstColumn = Qt::AlignRight});
    page.show(wide ? columnOf({rowOf({table, result.hidden(!blended)}, {.gap = 36}), space(36)}, {.gap = 0})
                   : columnOf({soFar.line, table, word.hidden(!blended)}, {.gap = 10}));
    if (wide) {
        using enum LinkStyle::Route;
        const LinkStyle fromDecoder{.colour = writes, .width = 3, .from = Side::Right, .to = Side::Left};
        page.add(arrow(soFar.line, decoder, fromDecoder));
        page.add(arrow(decoder, query, fromDecoder));
        page.add(
            arrow(query, product,
                  {.colour = theme.query, .width = 3, .route = Elbow, .from = Side::Right, .to = Side::Top}));
        page.add(encoderOver(aroundAll(band), reads));
        page.add(
            arrow(band.back(), values.back(),
                  {.colour = reads, .width = 3, .route = Elbow, .from = Side::Bottom, .to = Side::Bottom}));
        for (int j = 0; j < weights.columns(); ++j)
            page.add(arrow(values[j], output,
                           {.colour = withAlpha(theme.value, 0.55),
                            .width = 1 + 22 * weights.values(row, j),
                            .head = false,
                            .from = Side::Right,
                            .to = Side::Left}));
    }

    page.setNumbers(weights);
    page.addFootnote(i18n("head %1", reading.head.head));
    page.setHint(i18n("Click the written word for the next one, or the query’s name for the other head."));
    page.setCaption(
        i18n("The decoder supplies the query; the encoder supplies the keys and the values. The query "
             "that writes %1 matches %2 best, and takes %3 of its value.",
             quotedToken(written), quotedToken(source[key]), formatNumber(weights.values(row, key), 2)));
    page.setNotes(i18n("This is the attention of lesson 4, done with queries, keys and values. The output is "
                       "joined with the other head’s, "
                       "projected, and added to the decoder’s vector."));
}

} // namespace attnlab::lessons::decoder
