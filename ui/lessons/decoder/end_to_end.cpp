// The pocket model from the tokens to the next word.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/controls.h"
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
    const auto block = [](const QString& name, const QColor& colour, double width, bool solid = true) {
        return blockOf(name, colour, {.size = {width, 30}, .solid = solid, .textSize = wordSize::note});
    };

    const auto sourceAt = [&](Stage stage) {
        return matrixOf(page.table(trace, {Kind::Encoder, stage}),
                        {.cells = {.colour = reads}, .litRow = reading.key});
    };
    const CellsNode encoded = sourceAt(Stage::FeedForwardNorm);
    const auto noted = [&](const QString& note, const Node& matrix) {
        constexpr double roomyPage = 1200;
        return rowOf(
            {page.setup().size.width() < roomyPage ? Node() : atLeast({130, 0}, noteOf(note, 125)), matrix},
            {.gap = 4, .centreOn = 1});
    };
    const Node encoder = upwards({noted(i18n("the encoder’s output"), encoded),
                                  block(i18n("self-attention + feed-forward"), reads, 300),
                                  noted(i18n("embedding + position"), sourceAt(Stage::Input))});

    const auto vectorAt = [&](Kind kind, Stage stage) {
        return vectorOf(page.table(trace, {kind, stage}), row, {.colour = writes});
    };
    const Node last = vectorAt(Kind::Decoder, Stage::FeedForwardNorm),
               crossing = block(i18n("cross-attention"), writes, 400);
    const Node decoder =
        upwards({last, block(i18n("feed-forward"), writes, 400), vectorAt(Kind::Cross, Stage::AttentionNorm),
                 crossing, vectorAt(Kind::Decoder, Stage::AttentionNorm),
                 block(i18n("masked self-attention"), writes, 400), vectorAt(Kind::Decoder, Stage::Input),
                 block(i18n("embedding + position"), writes, 400, false),
                 WrittenSoFar(theme, *trace, row, writes).line});

    constexpr int listed = 3;
    const std::vector<RankedBar> logits = candidateBars(page, trace, row, listed, Stage::Logits);
    const std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    const Node linear = block(i18n("linear"), writes, 200);
    const Node choice =
        upwards({chipOf(trace->written()[row], {theme.weight, true, false, 32}).onClick(reading.nextRow),
                 rankedBarsOf(chances, 1, 110), block("softmax", writes, 200),
                 rankedBarsOf(logits, std::max(1.0, logits.front().value), 110), linear});
    const auto stage = [&](const QString& name, const QColor& colour, const Node& part, int number) {
        return columnOf({label(name, colour, true), part}, {.gap = 6}).hidden(number > shown);
    };
    page.show(rowOf({stage(i18n("Encoder"), reads, encoder, 0), space(30, 130),
                     stage(i18n("Decoder"), writes, decoder, 1), space(30, 90),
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
