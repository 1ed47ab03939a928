// The encoder block as a diagram, read from the bottom up, and the lesson on one page.

#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

Node leadingTo(const QString& step, const Node& part) {
    return part.onClick([step](Scene& scene) { scene.setStep(step); },
                        i18n("Go to the step that explains it"));
}

/// A vector, a correction and their sum.
Node triangleOf() {
    return planeOf({-0.3, -1.2, 8.3, 3.9}, {{230, 108}, {270, 126}}, [](Plane& plane) {
        const Theme& theme = plane.theme();
        const QPointF x(6, 0), sum(7, 2.4);
        plane.arrow({}, x, {.stroke = encoderColour(theme), .width = 5});
        plane.arrow(x, sum, {.stroke = theme.weight, .width = 3});
        plane.arrow({}, sum, {.stroke = theme.text, .width = 3});
        plane.label(formulaOf("x", {24, encoderColour(theme)}), x / 2, {0, -1});
        plane.label(formulaOf("Δ", {24, theme.weight}), (x + sum) / 2, {1, 0});
        plane.label(formulaOf("x + Δ", {24}), sum / 2, {-1, 1});
    });
}

} // namespace

void diagram(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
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
        return textOf(i18n("%1 such layers", stack.trace->layers(stack.kind)),
                      {wordSize::token, colour, true});
    };
    const Node legend =
        columnOf({name(), paragraphOf(i18n("Blue arrows go round each sublayer: the residual connections."),
                                      {wordSize::label, theme.muted}, 230)},
                 {.gap = 8});
    page.show(page.isNarrow() ? columnOf({name(), tower}) : rowOf({legend, tower, insets}));

    page.addFootnote(i18n("on each arrow: tokens × numbers"));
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

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);

    const QColor colour = encoderColour(theme), computing = feedForwardColour(theme);
    const auto box = [](const QString& name, const QColor& fill, bool solid) {
        return blockOf(name, fill, {.size = {220, solid ? 50.0 : 0.0}, .solid = solid, .textSize = 21});
    };
    const Nodes chain{textOf(i18n("token vectors"), {wordSize::number, colour}),
                      box(i18n("self-attention"), theme.weight, true),
                      ringOf("+", colour),
                      box(i18n("normalise"), colour, false),
                      box(i18n("feed-forward"), computing, true),
                      ringOf("+", colour),
                      box(i18n("normalise"), colour, false),
                      textOf(i18n("to the next layer"), {wordSize::number, colour})};
    Nodes tower{chain[0]};
    for (std::size_t i = 1; i < chain.size(); ++i) {
        tower.insert(tower.begin(), {chain[i], space(i % 3 == 1 && i < 7 ? 36 : 22)});
        page.add(
            arrow(chain[i - 1], chain[i], {.colour = theme.text, .from = Side::Top, .to = Side::Bottom}));
    }
    for (const int sublayer : {1, 4})
        page.add(arrow(Anchor(chain[sublayer]).at(0.5, 1.48), chain[sublayer + 1],
                       {.colour = colour,
                        .width = 3.5,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Left,
                        .to = Side::Left,
                        .reach = 135}));

    const auto card = [&](const Anchor& part, const QString& verb, const Node& picture, const QString& words,
                          const QColor& ink, Side faces) {
        const Node panel =
            panelOf(atLeast({320, 190}, columnOf({textOf(verb, {wordSize::token, ink, true}), picture,
                                                  paragraphOf(words, {wordSize::number}, 320)},
                                                 {.gap = 6})),
                    {ink, 10});
        if (!page.isNarrow())
            page.add(arrow(panel, part,
                           {.colour = ink,
                            .dashed = true,
                            .head = false,
                            .from = faces,
                            .to = faces == Side::Left ? Side::Right : Side::Left}));
        return panel;
    };
    const int dots = std::min(stack.length(), 8);
    const Vector standard{{-0.5F, 1.5F, -1.5F, 0.5F, 0}};
    const Node left =
        columnOf({card(chain[3], i18n("3. Normalise"), spreadBarsOf(standard, {colour, -2.7, 2.7, 21, 52}),
                       i18n("one scale, then gain and shift"), colour, Side::Right),
                  card(Anchor(chain[1]).at(-0.21, 0.5), i18n("2. Add"), triangleOf(),
                       i18n("keep x, and add a correction"), colour, Side::Right)});
    const Node right =
        columnOf({card(chain[4], i18n("4. Compute"), wiringOf(dots, false, computing, {280, 100}),
                       i18n("computes on each token alone"), computing, Side::Left),
                  card(chain[1], i18n("1. Mix"), wiringOf(dots, true, theme.weight, {280, 100}),
                       i18n("lets tokens read each other"), theme.weight, Side::Left)});
    page.show(rowOf({left, atLeast({290, 0}, columnOf(tower, {.gap = 0})), right}, {.gap = 44}));
    page.addFootnote(i18n("bars and triangle: made by hand"));
    page.setCaption(i18n("These four parts make an encoder layer, in which every token reads the whole "
                         "sentence. But how can a decoder learn to write without seeing the words ahead?"));
    page.setNotes(i18n("Attention is the only part that moves information between tokens. The residual "
                       "connections and the normalisation are what let a deep stack be trained. "
                       "The decoder is built from the same four parts, with one more attention and a mask."));
}

} // namespace attnlab::lessons::encoder
