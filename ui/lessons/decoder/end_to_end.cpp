// The pocket model from the tokens to the next word.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// Names the two arrows into cross-attention: keys and values from the left, and queries from below.
Link rolesAt(const Anchor& crossing) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF box = crossing.box();
        if (box.isNull())
            return;
        const Theme& theme = part.theme();
        const int size = metrics.text(wordSize::number);
        drawLabel(part, "K", leftOf(box, metrics(44)) + QPointF(0, metrics(16)), {size, theme.key, true});
        drawLabel(part, "V", leftOf(box, metrics(24)) + QPointF(0, metrics(16)), {size, theme.value, true});
        drawLabel(part, "Q", bottomOf(box, metrics(11)) - QPointF(metrics(20), 0), {size, theme.query, true});
    }};
}

/// Out of the top of `stack`, clear of its residual paths, and into the left of `head`.
Link intoHead(const Anchor& stack, const Anchor& head, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        if (head.box().isNull())
            return;
        const QRectF top = stack.box();
        const QPointF start(top.right() - metrics(50), top.top()), end = leftOf(head.box(), 2);
        const double above = start.y() - metrics(18), lane = top.right() + metrics(60);
        drawArrow(part, {start, {start.x(), above}, {lane, above}, {lane, end.y()}, end},
                  {.stroke = colour, .width = 3});
    }};
}

} // namespace

void endToEnd(Page& page) {
    const Theme& theme = page.theme();
    const Pocket pocket = runPocket(page);
    const TracePtr& trace = pocket.trace;
    const PocketReading reading(page, *trace);
    const int row = reading.row, shown = revealedParts(page, 2);
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const bool wide = !page.isNarrow();
    const auto block = [&](const QString& name, const QColor& colour, bool solid) {
        return blockOf(name, colour,
                       {.size = {wide ? 280.0 : 210.0, 30}, .solid = solid, .textSize = wide ? 20 : 16});
    };
    // From the top down: each sublayer under its sum, and last the embedding.
    const auto stackOf = [&](const QStringList& sublayers, const QColor& colour, Side side, bool hidden) {
        Nodes blocks;
        for (const QString& name : sublayers) {
            const Node sum =
                blocks.emplace_back(block(i18n("add residual, normalise"), colour, false).hidden(hidden));
            page.add(
                bypass(blocks.emplace_back(block(name, colour, true).hidden(hidden)), sum, side, colour, 17));
        }
        blocks.push_back(block(i18n("embedding + position"), theme.muted, false).hidden(hidden));
        for (std::size_t i = 1; i < blocks.size(); ++i)
            page.add(arrow(blocks[i], blocks[i - 1], {colour}));
        return blocks;
    };
    Nodes encoder = stackOf({i18n("feed-forward"), i18n("self-attention")}, reads, Side::Left, false);
    Nodes decoder = stackOf({i18n("feed-forward"), i18n("cross-attention"), i18n("masked self-attention")},
                            writes, Side::Right, shown < 1);
    const Node encoded = encoder.front(), crossing = decoder[3];
    const Node source = chipOf(pocket.sentence, {.colour = reads, .size = wordSize::label});
    const WrittenSoFar inputs(theme, *trace, row, writes, wide ? wordSize::label : wordSize::note);
    page.add(arrow(source, encoder.back(), {reads}));
    for (const Node& chip : inputs.chips)
        page.add(arrow(chip, spanning(chip, decoder.back()), {writes}));
    encoder.insert(encoder.begin(), {Node(), label(i18n("Encoder"), reads, true).aligned(Qt::AlignBottom)});
    encoder.push_back(source);
    decoder.push_back(inputs.line.hidden(shown < 1));
    std::vector<Nodes> lines;
    for (std::size_t i = 0; i < decoder.size(); ++i)
        lines.push_back({encoder[i], decoder[i]});

    constexpr int listed = 3;
    const std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    const Node linear = blockOf(i18n("linear + softmax"), writes,
                                {.size = {220, 34}, .solid = true, .textSize = wordSize::note});
    const Node choice = columnOf(
        {label(i18n("next token"), theme.weight, true),
         upwards({chipOf(trace->written()[row], {theme.weight, true, false, 32}).onClick(reading.nextRow),
                  rankedBarsOf(chances, 1, 110), linear})},
        {.gap = 6});
    const Node name = label(i18n("Decoder"), writes, true).hidden(shown < 1);
    const Node model =
        columnOf({rowOf({atLeast({wide ? 410.0 : 270.0, 0}, {}), name}, {.gap = 0, .wraps = false}),
                  gridOf(lines, {.columnGap = wide ? 130.0 : 60.0, .rowGap = 24})},
                 {.gap = 2});
    page.show(
        rowOf({space(wide ? 22 : 0), model, space(wide ? 100 : 20), choice.hidden(shown < 2)}, {.gap = 0}));
    page.add(arrow(encoded, crossing,
                   {.colour = reads,
                    .width = 3,
                    .route = LinkStyle::Route::Elbow,
                    .from = Side::Right,
                    .to = Side::Left}));
    page.add(rolesAt(crossing));
    if (wide)
        page.add(intoHead(decoder.front(), linear, writes));

    page.setNumbers(probabilityTable(trace->candidates(row, listed)));
    page.addFootnote(i18n("one block on each side; larger models stack many"));
    page.setHint(i18n("Click the word at the top to move on to the next one."));
    page.setCaption(i18n("The encoder reads the source once. The decoder reads what it has written, then the "
                         "encoder’s output, and predicts %1, with %2.",
                         quotedToken(trace->written()[row]), chances.front().text));
    page.setNotes(
        i18n("This model has %1 parameters, and a large one differs from it in width and depth, not in kind. "
             "Each probability opens the arithmetic that made it, and can be followed back to the tokens.",
             static_cast<int>(pocket.model->info().parameters)));
}

} // namespace attnlab::lessons::decoder
