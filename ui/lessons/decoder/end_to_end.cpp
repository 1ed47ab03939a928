// The pocket model from the tokens to the next word.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/diagram.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// Out of the top of `stack`, clear of its residual paths, and into the left of `head`.
Link intoHead(const Anchor& stack, const Anchor& head, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        if (head.box().isNull())
            return;
        const QRectF top = stack.box();
        const QPointF start(top.right() - metrics(30), top.top()), end = leftOf(head.box(), 2);
        const double above = start.y() - metrics(22), lane = top.right() + metrics(64);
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
    const Node source = chipOf(pocket.sentence, {.colour = reads, .size = wordSize::label});
    const WrittenSoFar inputs(theme, *trace, row, writes, wide ? wordSize::label : wordSize::note);
    const ModelDiagram model(page, wide ? 280 : 210, 14, source, inputs.line, shown < 1);
    page.add(arrow(source, model.encoder.embedding, {reads}));
    for (const Node& chip : inputs.chips)
        page.add(arrow(chip, spanning(chip, model.decoder.embedding), {writes}));

    constexpr int listed = 3;
    const std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    const Node linear = blockOf(i18n("linear + softmax"), writes,
                                {.size = {220, 34}, .solid = true, .textSize = wordSize::note});
    const Node choice = columnOf(
        {label(i18n("next token"), theme.weight, true),
         upwards({chipOf(trace->written()[row], {theme.weight, true, false, 32}).onClick(reading.nextRow),
                  rankedBarsOf(chances, 1, 110), linear})},
        {.gap = 6});
    page.show(rowOf({space(wide ? 36 : 28), model.picture, space(wide ? 100 : 30), choice.hidden(shown < 2)},
                    {.gap = 0}));
    if (wide)
        page.add(intoHead(model.decoder.top, linear, writes));

    page.setNumbers(probabilityTable(trace->candidates(row, listed)));
    page.addFootnote(i18n("here N = 1; larger models stack many blocks"));
    page.setHint(i18n("Click the word at the top to move on to the next one."));
    page.setCaption(i18n("The pocket model’s encoder reads the source once. Its decoder reads what it has "
                         "written, then the encoder’s output, and predicts %1, with %2.",
                         quotedToken(trace->written()[row]), chances.front().text));
    page.setNotes(
        i18n("This model has %1 parameters, and a large one differs from it in width and depth, not in kind. "
             "Each probability opens the arithmetic that made it, and can be followed back to the tokens.",
             static_cast<int>(pocket.model->info().parameters)));
}

} // namespace attnlab::lessons::decoder
