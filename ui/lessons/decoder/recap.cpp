// The lesson on one page: one pass of the decoder, as a row through both of its attentions.

#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/maps.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// From the right of `written`, round under `maps`, and into the left of `next`.
Link loopUnder(const Anchor& written, const Anchor& maps, const Anchor& next, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QPointF start = rightOf(written.box(), 3), end = leftOf(next.box(), 6);
        const double right = start.x() + metrics(24), left = end.x() - metrics(26);
        const double below = maps.box().bottom() + metrics(16);
        drawArrow(part, {start, {right, start.y()}, {right, below}, {left, below}, {left, end.y()}, end},
                  {.stroke = colour, .width = 3});
    }};
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = ownTranslation(page);
    const Trace& trace = *stack.trace;
    const int count = stack.length(), row = (count - 1) / 2;
    const QColor colour = decoderColour(theme);
    const bool narrow = page.isNarrow();
    const Head back = backwardHead(trace), across = aligningHead(trace);
    const auto mapOf = [&](const Table& weights, const QString& rowsAre) {
        return heatmapOf(weights, {.rowsAre = rowsAre,
                                   .numbers = false,
                                   .colourBar = false,
                                   .focus = {-1, row},
                                   .largestCell = std::min(48.0, 252.0 / count)});
    };
    const Table source = page.table(stack.trace, siteOf(across, Stage::Weights));
    const CellsNode past = mapOf(page.table(stack.trace, siteOf(back, Stage::Weights)), i18n("queries"));
    const CellsNode read = mapOf(narrow ? source : withBlankRows(source), {});
    const auto heading = [&](const QString& verb, const QString& name) {
        return columnOf({label(verb, colour, true), textOf(name, {wordSize::number, theme.muted})},
                        {.gap = 0});
    };
    const Node first = heading(i18n("1. Look back"), i18n("masked self-attention")),
               second = heading(i18n("2. Read the source"), i18n("cross-attention")),
               third = heading(i18n("3. Write"), i18n("the likeliest token"));
    const Node repeat = rowOf(
        {label(i18n("4. Repeat"), colour, true),
         paragraphOf(i18n("the new token is the next query; the KV cache keeps the earlier keys and values"),
                     {wordSize::number, theme.muted}, 900)},
        {.gap = 14});
    if (narrow) {
        page.show(
            columnOf({first, past, second, read, third, chipOf(trace.written()[row], {colour, true}), repeat},
                     {.gap = 8}));
    } else {
        const Node written = writtenBeside(read, trace, row);
        const Node maps = gridOf(
            {{first, second, third}, {past.aligned(Qt::AlignBottom), read.aligned(Qt::AlignBottom), written}},
            {.columnGap = count > 10 ? 30.0 : 70.0, .rowGap = 4});
        page.show(
            columnOf({atLeast({1150, 0}, rowOf({space(34), maps, space(10)}, {.gap = 0})), space(24), repeat},
                     {.gap = 0}));
        const Anchor word = spanning(written, read.row(row));
        const LinkStyle onwards{.colour = theme.text, .width = 2.5, .from = Side::Right, .to = Side::Left};
        page.add(arrow(past.row(row), read.row(row), onwards));
        page.add(arrow(read.row(row), word, onwards));
        if (row + 1 < count)
            page.add(loopUnder(word, maps, spanning(past, past.row(row + 1)), colour));
    }
    for (const CellsNode& map : {past, read})
        page.add(outline(map.row(row), theme.text, false, 1));

    page.setLegend({});
    page.addFootnote(
        i18n("layer %1, head %2, then layer %3, head %4", back.layer, back.head, across.layer, across.head));
    page.setCaption(i18n("Each row is one pass. %1 reads the translation so far, and then, with another "
                         "query, the whole source. The decoder writes %2, and starts again.",
                         stack.quoted(row), quotedToken(trace.written()[row])));
    page.setNotes(
        i18n("A decoder block has three sublayers: masked self-attention, cross-attention and the "
             "feed-forward network. Take away the encoder and cross-attention, and what remains is GPT."));
}

} // namespace attnlab::lessons::decoder
