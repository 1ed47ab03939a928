// The lesson on one page, and the course on one page.

#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/diagram.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"

namespace attnlab::lessons::decoder {
namespace {

/// A lesson's number, on the part of the model that it explains.
Link lessonBadge(int lesson, const Anchor& place) {
    return {[=](const Part& part, const Metrics& metrics) {
                if (place.box().isNull())
                    return;
                const QPointF centre = place.box().center();
                const QColor fill = part.theme().changed;
                drawBox(part, rectAround(centre, metrics(28), metrics(28)), {.fill = fill}, metrics(14));
                drawLabel(part, asText(lesson), centre, {metrics.text(wordSize::note), inkOn(fill), true});
            },
            false};
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const std::vector<Token>& inputs = trace->queries(Kind::Decoder);
    const auto cell = [](const QColor& colour, bool solid, bool hatched = false) {
        return blockOf({}, colour, {.size = {52, 50}, .solid = solid, .hatched = hatched});
    };
    Nodes grids;
    const auto addGrid = [&](const QString& title, const QColor& colour, const std::vector<Token>& keys,
                             const QString& says, const std::function<Node(int row, int key)>& cellAt) {
        std::vector<Nodes> lines(inputs.size() + 1);
        for (int key = 0; key < std::ssize(keys); ++key) {
            lines[0].push_back(atLeast({52, 28}, wordOf(keys[key], {16, colour})));
            for (int row = 0; row < std::ssize(inputs); ++row)
                lines[row + 1].push_back(cellAt(row, key));
        }
        Node grid = gridOf(lines, {.columnGap = 3, .rowGap = 3});
        if (grids.empty() || page.isNarrow()) {
            Nodes names{atLeast({0, 28}, textOf(i18n("reads → writes"), {16, theme.muted}))};
            for (int row = 0; row < std::ssize(inputs); ++row)
                names.push_back(
                    atLeast({0, 50}, rowOf({wordOf(inputs[row], {wordSize::note, {}, true}),
                                            textOf("→", {wordSize::note, theme.muted}),
                                            wordOf(trace->written()[row], {wordSize::note, theme.muted})},
                                           {.gap = 5, .wraps = false})));
            grid = rowOf({columnOf(names, {.gap = 3, .align = Qt::AlignRight}), grid},
                         {.gap = 10, .centreOn = 1, .wraps = false});
        }
        grids.push_back(columnOf(
            {textOf(title, {wordSize::token, colour, true}), grid, paragraphOf(says, {wordSize::label}, 310)},
            {.gap = 12}));
    };
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    addGrid(
        i18n("Causal mask"), writes, inputs, i18n("Reads only what is written; the rest is masked."),
        [&](int row, int key) { return key <= row ? cell(writes, true) : cell(theme.muted, false, true); });
    addGrid(i18n("Cross-attention"), reads, trace->keys(Kind::Cross),
            i18n("Every row may read the whole source."), [&](int, int) { return cell(reads, true); });
    addGrid(i18n("KV cache"), theme.key, inputs, i18n("Dark: computed in this pass. Pale: kept from before."),
            [&](int row, int key) { return key <= row ? cell(theme.key, key == row) : Node(); });
    page.show(rowOf(grids, {.gap = 22, .align = Qt::AlignTop}));
    page.setCaption(i18n("Each row is one pass, which writes one token. It reads the translation so far and "
                         "the whole source, and computes a key and a value for its newest token only."));
    page.setNotes(
        i18n("A decoder block has three sublayers: masked self-attention, cross-attention and the "
             "feed-forward network. Take away the encoder and cross-attention, and what remains is GPT."));
}

void course(Page& page) {
    const Theme& theme = page.theme();
    const ModelDiagram model(page, page.isNarrow() ? 205 : 240, 20, {}, {});
    const ModelDiagram::Half &reads = model.encoder, &writes = model.decoder;
    std::vector<Nodes> lines;
    const auto addLesson = [&](int lesson, const QString& solution, const QString& problem,
                               const Anchor& part) {
        const Node place = atLeast({30, 30}, {});
        lines.push_back({place, columnOf({textOf(problem, {wordSize::note}),
                                          textOf("→ " + solution, {wordSize::number, theme.weight, true})},
                                         {.gap = 0, .align = Qt::AlignLeft})
                                    .aligned(Qt::AlignLeft)});
        page.add(lessonBadge(lesson, place));
        page.add(lessonBadge(lesson, part));
    };
    const auto leftEnd = [](const Anchor& part) { return part.at(-0.06, 0.5); };
    const auto rightEnd = [](const Anchor& part) { return part.at(1.08, 0.5); };
    addLesson(2, i18n("Embeddings"), i18n("A network takes numbers, not words"), leftEnd(reads.embedding));
    addLesson(3, i18n("Encoder–decoder"), i18n("Sentences differ in length and order"),
              Anchor(reads.top).at(1.13, 0.5));
    addLesson(4, i18n("Attention"), i18n("One vector can’t hold a long sentence"),
              rightEnd(writes.sublayers[1]));
    addLesson(5, i18n("Self-attention"), i18n("An RNN reads one word at a time"),
              leftEnd(reads.sublayers[1]));
    addLesson(6, i18n("Multi-head attention"), i18n("One head gives one set of weights"),
              rightEnd(reads.sublayers[1]));
    addLesson(7, i18n("Positional encoding"), i18n("Self-attention is blind to word order"),
              rightEnd(reads.embedding));
    addLesson(8, i18n("Feed-forward"), i18n("Attention alone only averages"), leftEnd(reads.sublayers[0]));
    addLesson(9, i18n("Causal mask"), i18n("The decoder must not see the answer"),
              rightEnd(writes.sublayers[2]));
    page.show(rowOf({gridOf(lines, {.columnGap = 12, .rowGap = 6}), model.picture}, {.gap = 50}));
    page.addFootnote(i18n("the numbers are the lessons"));
    page.setCaption(
        i18n("Each lesson solved a problem, and the solutions make the Transformer. Today’s language models "
             "use most of them, usually without the encoder and cross-attention."));
    page.setNotes(
        i18n("Read out each problem, and let the room name what solved it. BERT keeps only the encoder, and "
             "GPT only the decoder, without its cross-attention."));
}

} // namespace attnlab::lessons::decoder
