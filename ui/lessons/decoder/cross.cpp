// Cross-attention on the full model, with each matrix on the side that it comes from.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/maps.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {

void cross(Page& page) {
    const Theme& theme = page.theme();
    // A pack has one only if its running example is translated word by word.
    const QList<QStringList> example = page.pack().lessonExamples.value("decoder/cross");
    const ModelPtr checkpoint = openCheckpoint(page);
    const bool fixed =
        !checkpoint && !example.isEmpty() &&
        encoder::showsExample(page, controls::crossSentence, !controls::target.in(page.scene()));
    const ModelPtr model = page.model(Architecture::Transformer);
    const SelfAttentionRun stack =
        fixed ? SelfAttentionRun{model, page.run(model, {.text = example[0][0].toStdString()}), Kind::Decoder}
              : anyDecoder(page);
    const Trace& trace = *stack.trace;
    const bool asFirst = keepsFirstDefaults(page);
    const Head initial = asFirst ? Head{Kind::Cross, trace.layers(Kind::Cross) - 1, 0} : aligningHead(trace);
    const int layer = chooseLayer(page, stack, initial.layer);
    const Head head{Kind::Cross, layer, chooseHead(page, stack, initial.head)};
    const Table weights = page.table(stack.trace, siteOf(head, Stage::Weights));
    const int row = chooseRow(
        page, stack,
        (asFirst ? strongestLink(weights.values, trace, Kind::Cross) : tellingLink(trace, head)).y());
    const int key = largestAt(weights.values.row(row));

    const CellsNode map = heatmapOf(withBlankRows(weights), {.colourBar = false, .focus = {key, row}});
    const Node named = rowOf({passNames(map, trace, row), map}, {.gap = 0, .centreOn = 1, .wraps = false});
    const auto role = [](const char* letter, const QColor& colour) {
        return blockOf(letter, colour, {.size = {52, 46}, .textSize = wordSize::token});
    };
    const auto half = [](const QString& name, const QColor& colour) {
        return blockOf(name, colour, {.size = {120, 46}, .solid = true});
    };
    const Node keys = role("$K$", theme.key), queries = role("$Q$", theme.query);
    const Node fromEncoder = rowOf(
        {rowOf({half(i18n("Encoder"), encoderColour(theme)), stepArrow(), keys, role("$V$", theme.value)},
               {.gap = 10, .centreOn = 2}),
         label(i18n("from the source"), theme.key)},
        {.gap = 10, .centreOn = 0});
    const Node fromDecoder =
        columnOf({rowOf({half(i18n("Decoder"), decoderColour(theme)), stepArrow(), queries}, {.gap = 10}),
                  paragraphOf(i18n("from the translation so far"), {wordSize::label, theme.query},
                              page.isNarrow() ? 500 : 220),
                  space(20),
                  noteOf(fixed        ? i18n("The full model, on a sentence whose word order changes")
                         : checkpoint ? asText(checkpoint->info().name)
                                      : i18n("The full model again"),
                         220)},
                 {.gap = 8, .centreOn = 0});
    page.show(rowOf({fromDecoder, columnOf({fromEncoder, named}, {.gap = 10, .centreOn = 1})}, {.gap = 28}));
    page.add(outline(map.cell(row, key), theme.query, false, 2));

    if (fixed)
        page.addFootnote(i18n("a fixed example"));
    page.setLegend({});
    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    const std::vector<Token>& source = trace.keys(Kind::Cross);
    const int nextKey = row + 1 < weights.rows() ? largestAt(weights.values.row(row + 1)) : key;
    const QString word = quotedToken(trace.written()[row]), read = quotedToken(source[key]);
    if (nextKey < key)
        page.add(outline(map.cell(row + 1, nextKey), theme.query, false, 2));
    page.setCaption(
        nextKey < key ? i18n("To write %1, this head reads %2 most. To write %3, it goes "
                             "back to %4. The whole source is known, so there is no causal mask.",
                             word, read, quotedToken(trace.written()[row + 1]), quotedToken(source[nextKey]))
                      : i18n("To write %1, this head reads %2 most. There is no causal "
                             "mask here: the whole source is known, so every row may read every column.",
                             word, read));
    page.setNotes(
        i18n("Cross-attention, or encoder–decoder attention, is the second of the decoder block’s three "
             "sublayers, and the only place where the source gets in. The formula is that of "
             "self-attention; only the origins differ, so the map need not be square. Every decoder layer "
             "reads the encoder’s last layer, through key and value matrices of its own."));
}

} // namespace attnlab::lessons::decoder
