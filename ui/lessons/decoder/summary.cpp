// The lesson on one page, and the course on one page.

#include "ui/lessons/common/pocket.h"
#include "ui/lessons/decoder/diagram.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"

namespace attnlab::lessons::decoder {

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
            Nodes names{atLeast({0, 28}, textOf(i18n("to write"), {16, theme.muted}))};
            for (const Token& token : trace->written())
                names.push_back(atLeast({0, 50}, wordOf(token, {wordSize::label})));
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
    page.show(rowOf(grids, {.gap = 32, .align = Qt::AlignTop}));
    page.setCaption(i18n("Each row is one pass, which writes one token. It reads the translation so far and "
                         "the whole source, and computes a key and a value for its newest token only."));
    page.setNotes(
        i18n("A decoder block has three sublayers: masked self-attention, cross-attention and the "
             "feed-forward network. Take away the encoder and cross-attention, and what remains is GPT."));
}

void course(Page& page) {
    const Theme& theme = page.theme();
    const bool wide = !page.isNarrow();
    const ModelDiagram model(page, 205, 20, {}, {});
    const ModelDiagram::Half &reads = model.encoder, &writes = model.decoder;
    const auto card = [&](int lesson, const QString& solution, const QString& problem, const Anchor& part,
                          Side side) {
        const Node node =
            panelOf(atLeast({250, 76}, columnOf({paragraphOf(problem, {wordSize::note, theme.changed}, 250),
                                                 paragraphOf(i18n("Lesson %1: %2", lesson, solution),
                                                             {wordSize::note, theme.weight, true}, 254)},
                                                {.gap = 4})),
                    {.padding = 6});
        if (wide)
            page.add(arrow(node, part,
                           {.colour = theme.changed,
                            .width = 1.6,

                            .from = side == Side::Left ? Side::Right : Side::Left,
                            .to = side}));
        return node;
    };
    const Node left =
        columnOf({card(3, i18n("Encoder–decoder"), i18n("Sentences differ in length and order"),
                       reads.frame.at(-0.03, 0.04), Side::Left),
                  space(0, wide ? 60 : 0),
                  card(6, i18n("Multi-head attention"), i18n("One head looks for only one thing"),
                       Anchor(reads.sublayers[1]).at(0, 0.25), Side::Left),
                  card(5, i18n("Self-attention"), i18n("An RNN reads one word at a time"),
                       Anchor(reads.sublayers[1]).at(0, 0.75), Side::Left),
                  card(2, i18n("Embeddings"), i18n("A network takes numbers, not words"), reads.embedding,
                       Side::Left)},
                 {.gap = 10});
    const Node right =
        columnOf({card(8, i18n("Feed-forward"), i18n("Attention alone only averages"), writes.sublayers[0],
                       Side::Right),
                  card(4, i18n("Attention"), i18n("One vector can’t hold a long sentence"),
                       writes.sublayers[1], Side::Right),
                  card(9, i18n("Causal mask"), i18n("The decoder must not see the answer"),
                       writes.sublayers[2], Side::Right),
                  card(7, i18n("Positional encoding"), i18n("Self-attention is blind to word order"),
                       writes.embedding, Side::Right)},
                 {.gap = 22});
    page.show(wide ? rowOf({left, model.picture, right}, {.gap = 62, .align = Qt::AlignBottom})
                   : columnOf({model.picture, rowOf({left, right}, {.gap = 10})}));
    page.setCaption(
        i18n("Each part solves one problem, and together they are the Transformer. Today’s language models "
             "use most of them, usually without the encoder and cross-attention."));
    page.setNotes(
        i18n("Read out each problem, and let the room name what solved it. BERT keeps only the encoder, and "
             "GPT only the decoder, without its cross-attention."));
}

} // namespace attnlab::lessons::decoder
