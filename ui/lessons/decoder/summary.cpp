// The lesson on one page, and the course on one page.

#include "core/math/attention.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// A head's weights as a small square, whatever the sentence's length.
Node thumbnailOf(Page& page, const TracePtr& trace, Head head, double side) {
    return heatmapOf(page.table(trace, siteOf(head, Stage::Weights)), {.rowLabels = false,
                                                                       .columnLabels = false,
                                                                       .numbers = false,
                                                                       .colourBar = false,
                                                                       .dense = QSizeF(side, side) / 1.5});
}

/// A sketch of the position table: sines that get ever slower.
Node wavesOf(const Theme& theme) {
    return planeOf(
        {0, -1, 24, 7.4}, {{170, 80}, {210, 96}},
        [=](Plane& plane) {
            for (int wave = 0; wave < 3; ++wave) {
                QList<QPointF> points;
                for (int step = 0; step <= 96; ++step)
                    points << QPointF(step / 4.0,
                                      5.9 - 2.7 * wave + std::sin(step / 4.0 / std::pow(2.5, wave)));
                plane.line(points, {.stroke = accent(theme, wave), .width = 2.5});
            }
        },
        true);
}

Node smallBlock(const QString& name, const QColor& colour, bool solid = false) {
    return blockOf(name, colour, {.size = {0, 34}, .solid = solid, .textSize = wordSize::note});
}

/// Three words, each linked to both others.
Node linkedWords(Page& page, const std::vector<Token>& tokens) {
    Nodes words;
    for (std::size_t i = 0; i < std::min<std::size_t>(3, tokens.size()); ++i) {
        const Node word = chipOf(tokens[i], {.size = wordSize::note});
        for (const Node& earlier : words)
            page.add(arc(earlier, word, 0.3, page.theme().weight, 60));
        words.push_back(word);
    }
    return columnOf({space(56), rowOf(words, {.gap = 10, .wraps = false})}, {.gap = 0});
}

/// Attention and feed-forward, each with its residual path.
Node blockSketch(Page& page, const QColor& colour) {
    Nodes parts{atLeast({2, 2}, {})};
    for (const QString& name : {i18n("feed-forward"), i18n("self-attention")}) {
        const Node sum = leafOf(
            [](const Metrics& metrics, QSizeF) { return Extent(metrics(16), metrics(16)); },
            [=](const Part& part, const QRectF& box, const Metrics&) {
                const Ink ink{.stroke = colour, .width = 1.6};
                drawCircle(part, box.center(), box.width() / 2, {part.theme().background, colour, 1.6});
                drawLine(part, {leftOf(box, -3), rightOf(box, -3)}, ink);
                drawLine(part, {topOf(box, -3), bottomOf(box, -3)}, ink);
            });
        const Node block = blockOf(name, colour, {.size = {150, 0}, .solid = true, .textSize = 16});
        page.add(bypass(block, sum, Side::Right, colour, 4));
        parts.insert(parts.end(), {sum, block, space(1)});
    }
    page.add(arrow(Anchor(parts[5]).at(0.5, 1.3), parts.front(), {.colour = colour, .head = false}));
    return columnOf(parts, {.gap = 3});
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = runPocket(page).trace;
    const Head aligns = aligningHead(*trace);
    // What the mask allows is the same for every head, so it is drawn in one shade.
    const QStringList tokens = labelsOf(trace->queries(Kind::Decoder));
    const int count = static_cast<int>(tokens.size());
    const Table own{Matrix::Constant(count, count, 0.4F), tokens, tokens, !causalMask(count, count)};
    const Table across = page.table(trace, siteOf(aligns, Stage::Weights));
    const auto mapOf = [&](const Table& weights, const QString& keys) {
        return heatmapOf(readsAndWrites(weights, *trace), {.scale = ColourScale{},
                                                           .rowsAre = i18n("reads → writes"),
                                                           .columnsAre = keys,
                                                           .rowColour = theme.query,
                                                           .columnColour = theme.key,
                                                           .numbers = false,
                                                           .colourBar = false,
                                                           .largestCell = 36});
    };
    const CellsNode masks = mapOf(own, i18n("its own tokens"));

    const auto square = [&](bool fresh) {
        return blockOf({}, fresh ? decoderColour(theme) : theme.muted, {.size = {24, 28}, .solid = fresh});
    };
    std::vector<Nodes> passes{{rowOf({square(false), textOf(i18n("cached"), {wordSize::note}), space(6),
                                      square(true), textOf(i18n("computed now"), {wordSize::note})},
                                     {.gap = 6, .wraps = false})},
                              {atLeast({1, 6}, {})}};
    for (int pass = 0; pass < own.rows(); ++pass) {
        Nodes line;
        for (int i = 0; i <= pass; ++i)
            line.push_back(square(i == pass));
        line.push_back(mathOf("→", {wordSize::label, theme.muted}));
        line.push_back(wordOf(trace->written()[pass], {wordSize::label}));
        passes.push_back({rowOf(line, {.gap = 4, .wraps = false})});
    }
    page.show(recapOf(
        theme,
        {{i18n("Causal mask"), masks, i18n("Each position sees itself and the past, so all train at once.")},
         {i18n("Cross-attention"), mapOf(across, i18n("the source")),
          i18n("Queries from the decoder read keys and values from the source.")},
         {i18n("Loop and KV cache"), gridOf(passes, {.rowGap = 6, .firstColumn = Qt::AlignLeft}),
          i18n("Each pass computes one new position, and keeps the old keys and values.")}}));
    page.add(aroundLaterKeys(masks, own.rows(), {.stroke = theme.changed, .width = 2}));
    page.setNumbers(across);
    page.addFootnote(
        i18n("the first map shows what may be read, the second the weights of head %1", aligns.head));
    page.setCaption(
        i18n("The Transformer is now complete. One problem is left: all its numbers begin as random "
             "ones, and only training gives them a meaning."));
    page.setNotes(
        i18n("A decoder block has three sublayers: masked self-attention, cross-attention and the "
             "feed-forward network. Take away the encoder and cross-attention, and what remains is GPT."));
}

void course(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = page.run(Architecture::Transformer);
    const std::vector<Token>& source = trace->queries(Kind::Encoder);
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const int lastLayer = trace->layers(Kind::Encoder) - 1;
    constexpr double side = 112;

    Nodes heads;
    for (int head = 0; head < 3; ++head)
        heads.push_back(panelOf(thumbnailOf(page, trace, {Kind::Encoder, lastLayer, head}, 64),
                                {accent(theme, head), 5}));

    struct Solved {
        QString problem;
        Node picture;
        QString solution;
    };
    const Solved lessons[] = {
        {i18n("A network takes numbers, not words"),
         columnOf({smallBlock(i18n("%1 numbers", trace->model()->info().width), reads), stepArrow({}, true),
                   chipOf(source[0], {.size = wordSize::note})},
                  {.gap = 2}),
         i18n("Embeddings")},
        {i18n("Sentences differ in length and order"),
         upwards({smallBlock(i18n("Decoder"), writes, true), smallBlock(i18n("Encoder"), reads, true)}),
         i18n("Encoder–decoder")},
        {i18n("One vector can’t hold a long sentence"), thumbnailOf(page, trace, aligningHead(*trace), side),
         i18n("Attention")},
        {i18n("An RNN reads one word at a time"), linkedWords(page, source), i18n("Self-attention")},
        {i18n("One head looks for only one thing"), rowOf(heads, {.gap = 6, .wraps = false}),
         i18n("Multi-head attention")},
        {i18n("Self-attention is blind to word order"), wavesOf(theme), i18n("Positional encoding")},
        {i18n("Attention only mixes, and depth is hard to train"), blockSketch(page, reads),
         i18n("The encoder block")},
        {i18n("The decoder must not see the answer"), thumbnailOf(page, trace, backwardHead(*trace), side),
         i18n("Causal mask")}};

    const std::size_t perLine = page.isNarrow() ? 2 : 4;
    std::vector<Nodes> cards;
    int number = 1; // The first lesson is the overview.
    for (const Solved& lesson : lessons) {
        ++number;
        if (cards.empty() || cards.back().size() == perLine)
            cards.emplace_back();
        const Node card = columnOf(
            {atLeast({262, 54}, paragraphOf(lesson.problem, {20, theme.changed}, 250)),
             atLeast({0, side + 14}, lesson.picture),
             rowOf({label(asText(number), theme.muted).worked(i18n("Lesson %1 of the course", number)),
                    label(lesson.solution, theme.weight, true)},
                   {.gap = 10, .wraps = false})},
            {.gap = 8});
        cards.back().push_back(panelOf(card, {.padding = 10}));
    }
    page.show(gridOf(cards, {.columnGap = 16, .rowGap = 14}));
    page.setNumbers(page.table(trace, siteOf(aligningHead(*trace), Stage::Weights)));
    page.addFootnote(i18n("numbered by lesson; the squares are attention weights"));
    page.setCaption(
        i18n("Each part solves one problem, and together they are the Transformer. Today’s language models "
             "use most of them, usually without the encoder and cross-attention."));
    page.setNotes(
        i18n("Read out each problem, and let the room name what solved it. BERT keeps only the encoder, and "
             "GPT only the decoder, without its cross-attention."));
}

} // namespace attnlab::lessons::decoder
