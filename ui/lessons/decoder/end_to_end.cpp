// The pocket model from the tokens to the next word.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/diagram.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {

void endToEnd(Page& page) {
    const Theme& theme = page.theme();
    const Pocket pocket = runPocket(page);
    const TracePtr& trace = pocket.trace;
    const PocketReading reading(page, *trace);
    const int row = reading.row, shown = revealedParts(page, 2);
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const bool wide = !page.isNarrow();
    const int size = wide ? wordSize::number : wordSize::note;
    Nodes source;
    for (const Token& token : trace->keys(Kind::Cross))
        source.push_back(wide ? chipOf(token, {.colour = reads, .size = size}) : wordOf(token, {size}));
    const WrittenSoFar inputs(theme, *trace, row, writes, size);
    const Node slot = blockOf({}, theme.weight, {.size = {64, 32}, .dashed = true})
                          .hidden(shown < 2 || trace->written()[row].special);
    const ModelDiagram model(
        page, {.width = wide ? 350.0 : 220.0,

               .source = rowOf(source, {.gap = 5, .wraps = false}),
               .target = wide ? rowOf({inputs.line, slot}, {.gap = 6, .wraps = false}) : inputs.line,

               .hidesDecoder = shown < 1});
    const auto feed = [&](const Nodes& tokens, const Node& embedding, const QColor& colour) {
        for (const Node& token : tokens)
            page.add(arrow(token, spanning(token, embedding),
                           {.colour = colour, .from = Side::Top, .to = Side::Bottom}));
    };
    feed(source, model.encoder.embedding, reads);
    feed(inputs.chips, model.decoder.embedding, writes);

    constexpr int listed = 3;
    const Token& next = trace->written()[row];
    const std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    const Node bars =
        panelOf(columnOf({label(i18n("probabilities"), theme.weight, true), rankedBarsOf(chances, 1, 90)},
                         {.gap = 6}),
                {.padding = 10});
    const Node word = chipOf(next, {theme.weight, true, false, 32}).onClick(reading.nextRow);
    const Node written = columnOf({word, glossOf(page, next)}, {.gap = 2});
    const Node choice =
        columnOf({bars, atLeast({0, 50}, stepArrow(i18n("next token"))), written}, {.gap = 6});
    page.show(rowOf({model.picture, choice.aligned(Qt::AlignTop).hidden(shown < 2)}, {.gap = 30}));
    if (wide && shown == 2) {
        page.add(arrow(model.output, spanning(bars, model.output),
                       {.colour = writes, .width = 3, .from = Side::Right, .to = Side::Left}));
        if (!next.special)
            page.add(arrow(written, slot,
                           {.colour = theme.weight,
                            .dashed = true,
                            .route = LinkStyle::Route::Elbow,
                            .from = Side::Bottom,
                            .to = Side::Right}));
    }

    page.setNumbers(probabilityTable(trace->candidates(row, listed)));
    page.addFootnote(i18n("here N = 1"));
    page.setHint(i18n("Click the next token to move on."));
    page.setCaption(
        i18n("A decoder block is an encoder block with a mask and one more attention, which reads "
             "the encoder’s output. A tiny “pocket” model predicts %1, which joins its input.",
             quotedToken(next)));
    if (next.special)
        page.setCaption(i18n("A decoder block is an encoder block with a mask and one more attention, which "
                             "reads the encoder’s output. A tiny “pocket” model predicts %1, and stops.",
                             quotedToken(next)));
    page.setNotes(
        i18n("This model has %1 parameters, and a large one differs from it in width and depth, not in kind. "
             "Each probability opens the arithmetic that made it, and can be followed back to the tokens.",
             static_cast<int>(pocket.model->info().parameters)));
}

} // namespace attnlab::lessons::decoder
