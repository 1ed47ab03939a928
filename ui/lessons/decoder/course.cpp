// The course on one page.

#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"

namespace attnlab::lessons::decoder {

void course(Page& page) {
    const Theme& theme = page.theme();
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const double width = page.isNarrow() ? 400 : 520;
    const auto solving = [&](const QString& part, const QString& problem, const QColor& colour) {
        return panelOf(atLeast({width, 0}, columnOf({textOf(part, {wordSize::token, colour, true}),
                                                     paragraphOf(i18n("Problem: %1", problem),
                                                                 {wordSize::number}, width)},
                                                    {.gap = 0})),
                       {colour, 6});
    };
    const auto plain = [&](const QString& name) {
        return blockOf(name, theme.muted, {.size = {width + 12, 46}, .textSize = wordSize::number});
    };
    const auto stackOf = [&](const QString& name, const Nodes& parts, const QColor& colour) {
        for (std::size_t i = 1; i < parts.size(); ++i)
            page.add(arrow(parts[i], parts[i - 1],
                           {.colour = colour, .width = 2.5, .from = Side::Top, .to = Side::Bottom}));
        return columnOf({textOf(name, {wordSize::token, colour, true}), columnOf(parts, {.gap = 26})},
                        {.gap = 8});
    };
    const Node top = solving(i18n("Feed-forward and residual"), i18n("Attention alone only averages"), reads);
    const Node cross =
        solving(i18n("Cross-attention"), i18n("One vector can’t hold a long sentence"), writes);
    const Node left = stackOf(
        i18n("Encoder"),
        {top, solving(i18n("Multi-head self-attention"), i18n("An RNN reads one word at a time"), reads),
         solving(i18n("Positional encoding"), i18n("Self-attention is blind to word order"), reads),
         solving(i18n("Embeddings"), i18n("A network takes numbers, not words"), reads),
         label(i18n("the source sentence"), reads)},
        reads);
    const Node right =
        stackOf(i18n("Decoder"),
                {plain(i18n("linear + softmax")), plain(i18n("Feed-forward and residual")), cross,
                 solving(i18n("Masked self-attention"), i18n("The decoder must not see the answer"), writes),
                 plain(i18n("embedding + position")), label(i18n("the translation so far"), writes)},
                writes);
    page.show(rowOf({left, right}, {.gap = 110, .align = Qt::AlignBottom}));
    if (!page.isNarrow())
        page.add(arrow(top, cross,
                       {.colour = reads,
                        .width = 4,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Right,
                        .to = Side::Left}));
    page.setCaption(i18n("Under each part stands the problem that called for it. Put together, the solutions "
                         "make the Transformer."));
    page.setNotes(
        i18n("Read out each problem, and let the room name what solved it. BERT keeps only the encoder, and "
             "GPT only the decoder, without its cross-attention."));
}

} // namespace attnlab::lessons::decoder
