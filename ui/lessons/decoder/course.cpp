// The course on one page.

#include "ui/lessons/decoder/diagram.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"

namespace attnlab::lessons::decoder {
namespace {

/// A lesson's number, in the list or on the part of the model that it explains.
Link lessonBadge(int lesson, const Anchor& place) {
    return {[=](const Part& part, const Metrics& metrics) {
                const Theme& theme = part.theme();
                const QPointF centre = place.box().center();
                drawCircle(part, centre, metrics(13.5), {theme.background, theme.text, 1.6});
                drawLabel(part, asText(lesson), centre, {metrics.text(wordSize::note), theme.text, true});
            },
            false};
}

/// Just inside a box's left or right end.
Anchor endOf(const Anchor& part, Side side) {
    return Anchor([=] {
        const QRectF box = part.box();
        return rectAround((side == Side::Left ? leftOf : rightOf)(box, -0.07 * box.width()), 1, 1);
    });
}

} // namespace

void course(Page& page) {
    const Theme& theme = page.theme();
    const Node source = textOf(i18n("the source sentence"), {wordSize::note, encoderColour(theme)}),
               target = textOf(i18n("the translation so far"), {wordSize::note, decoderColour(theme)});
    const ModelDiagram model(page,
                             {.width = page.isNarrow() ? 255.0 : 272.0, .source = source, .target = target});
    page.add(arrow(source, model.encoder.embedding, {encoderColour(theme)}));
    page.add(arrow(target, model.decoder.embedding, {decoderColour(theme)}));
    const ModelDiagram::Half &reads = model.encoder, &writes = model.decoder;
    std::vector<Nodes> lines;
    const auto addLesson = [&](int lesson, const QString& solution, const QString& problem,
                               const Anchor& part) {
        const Node place = atLeast({28, 28}, {});
        lines.push_back({place, columnOf({textOf(problem, {wordSize::number}),
                                          textOf("→ " + solution, {wordSize::number, theme.weight, true})},
                                         {.gap = 0, .align = Qt::AlignLeft})
                                    .aligned(Qt::AlignLeft)});
        page.add(lessonBadge(lesson, place));
        page.add(lessonBadge(lesson, part));
    };
    using enum Side;
    addLesson(2, i18n("Embeddings"), i18n("A network takes numbers, not words"),
              endOf(reads.embedding, Left));
    addLesson(3, i18n("Encoder–decoder"), i18n("Sentences differ in length and order"), model.bridge);
    addLesson(4, i18n("Attention to the source"), i18n("One vector can’t hold a long sentence"),
              endOf(writes.sublayers[1], Right));
    addLesson(5, i18n("Self-attention"), i18n("An RNN reads one word at a time"),
              endOf(reads.sublayers[1], Left));
    addLesson(6, i18n("Multi-head attention"), i18n("One head gives one set of weights"),
              endOf(reads.sublayers[1], Right));
    addLesson(7, i18n("Positional encoding"), i18n("Self-attention is blind to word order"),
              endOf(reads.embedding, Right));
    addLesson(8, i18n("Residual, norm, feed-forward"), i18n("Attention alone only averages"),
              endOf(reads.sublayers[0], Left));
    page.add(lessonBadge(8, endOf(reads.top, Left)));
    addLesson(9, i18n("Causal mask"), i18n("The decoder must not see the answer"),
              endOf(writes.sublayers[2], Right));
    const Node list = columnOf({textOf(i18n("lesson, problem → solution"), {wordSize::note, theme.muted}),
                                gridOf(lines, {.columnGap = 14, .rowGap = 10})},
                               {.gap = 6, .align = Qt::AlignLeft});
    page.show(rowOf({list, model.picture}, {.gap = 30}));
    page.setCaption(
        i18n("Each lesson solved a problem, and the solutions make the Transformer. Today’s language models "
             "use most of them, usually without the encoder and cross-attention."));
    page.setNotes(
        i18n("Read out each problem, and let the room name what solved it. BERT keeps only the encoder, and "
             "GPT only the decoder, without its cross-attention."));
}

} // namespace attnlab::lessons::decoder
