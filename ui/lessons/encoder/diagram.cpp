// The encoder block as a diagram, read from the bottom up.

#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

Node leadingTo(const QString& step, const Node& part) {
    return part.onClick([step](Scene& scene) { scene.setStep(step); },
                        i18n("Go to the step that explains it"));
}

} // namespace

void diagram(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const QColor colour = encoderColour(theme);
    const auto box = [&](const QString& name, const QColor& fill, bool solid, const QString& step) {
        return leadingTo(
            step, blockOf(name, fill, {.size = {300, solid ? 46.0 : 0.0}, .solid = solid, .textSize = 21}));
    };
    const Node attention = box(i18n("multi-head self-attention"), theme.weight, true, "multi-head/problem");
    const Node firstNorm = box(i18n("add and normalise"), colour, false, "encoder/residual");
    const Node network = box(i18n("feed-forward"), feedForwardColour(theme), true, "encoder/feed-forward");
    const Node secondNorm = box(i18n("add and normalise"), colour, false, "encoder/norm");
    const Node plus = ringOf("+");
    const Node output = textOf(i18n("a vector for each token"), {wordSize::label, colour, true});

    // The room for an arrow, with the shape of what travels along it on its right.
    const auto shapeOf = [&](Stage stage) {
        const Node shape =
            textOf(formatShape(stack.trace->matrix({stack.kind, stage})), {wordSize::note, theme.muted});
        return rowOf({atLeast({1, 32}, {}), shape}, {.gap = 12, .centreOn = 0, .wraps = false});
    };
    const Node block = panelOf(
        atLeast({390, 0}, columnOf({secondNorm, shapeOf(Stage::FeedForwardOutput), network,
                                    shapeOf(Stage::AttentionNorm), firstNorm, shapeOf(Stage::AttentionOutput),
                                    attention, shapeOf(Stage::Input)},
                                   {.gap = 0})),
        {.colour = colour, .padding = 9, .copies = stack.trace->layers(stack.kind)});
    const Node inputs =
        rowOf({leadingTo("embeddings/problem",
                         blockOf(i18n("embedding"), theme.muted, {.size = {150, 0}, .textSize = 21})),
               stepArrow(), plus, stepArrow({}, true),
               leadingTo("positions/problem", blockOf(i18n("positional encoding"), theme.muted,
                                                      {.size = {150, 0}, .textSize = 21}))},
              {.gap = 3, .centreOn = 2, .wraps = false});
    const Node tower = columnOf({output, shapeOf(Stage::FeedForwardNorm), block, space(8), inputs},
                                {.gap = 0, .centreOn = 2});
    const Nodes chain{plus, attention, firstNorm, network, secondNorm, output};
    for (std::size_t i = 1; i < chain.size(); ++i)
        page.add(
            arrow(chain[i - 1], chain[i], {.colour = theme.text, .from = Side::Top, .to = Side::Bottom}));
    for (const auto& [sublayer, norm] : {std::pair(attention, firstNorm), {network, secondNorm}})
        page.add(arrow(Anchor(sublayer).at(0.5, 1.45), norm,
                       {.colour = colour,
                        .width = 3.5,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Left,
                        .to = Side::Left,
                        .reach = 32}));

    const auto inset = [&](const Node& part, bool allToAll, const QColor& ink, const QString& words) {
        const Node card = panelOf(columnOf({wiringOf(stack.length(), allToAll, ink, {320, 110}),
                                            paragraphOf(words, {wordSize::label, ink}, 340)},
                                           {.gap = 6}),
                                  {ink, 10});
        page.add(funnel(part, card, ink));
        return card;
    };
    const Node insets =
        columnOf({inset(network, false, feedForwardColour(theme), i18n("computes on each token alone")),
                  inset(attention, true, theme.weight, i18n("lets tokens read each other"))},
                 {.gap = 18});
    const auto name = [&] {
        return textOf(i18n("%1 such blocks", stack.trace->layers(stack.kind)),
                      {wordSize::token, colour, true});
    };
    const Node legend =
        columnOf({name(), textOf(i18n("each is one layer"), {wordSize::label, colour}), space(14),
                  paragraphOf(i18n("Blue arrows go round each sublayer: the residual connections."),
                              {wordSize::label, theme.muted}, 230),
                  space(14),
                  paragraphOf(i18n("on each arrow: tokens × numbers"), {wordSize::label, theme.muted}, 230)},
                 {.gap = 4});
    page.show(page.isNarrow() ? columnOf({name(), tower}) : rowOf({legend, tower, insets}));

    if (stack.trace->has({stack.kind, Stage::EmbeddingSum}))
        page.addFootnote(i18n("this model also normalises its input"));
    if (stack.isCheckpoint())
        page.sourceOf(stack.trace);
    page.setHint(i18n("click a box to go to its step"));
    page.setCaption(
        i18n("Attention gathers from the other tokens, and the feed-forward network works on what was "
             "gathered. Every box hands on the same shape, %1, so layers can be stacked.",
             formatShape(stack.trace->matrix({stack.kind, Stage::Input}))));
    page.setNotes(i18n("An encoder layer has two sublayers, attention and feed-forward. The output of each "
                       "is added to its input, and the sum is normalised. "
                       "The layers have the same design but not the same weights. The original Transformer "
                       "stacks six of them, and BERT twelve or twenty-four."));
}

} // namespace attnlab::lessons::encoder
