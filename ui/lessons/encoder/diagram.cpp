// The encoder block as a diagram, read from the bottom up, and the lesson on one page.

#include "ui/course/catalogue.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// A click on `part` goes to the first step whose id starts with `prefix`.
Node leadingTo(const QString& prefix, const Node& part) {
    const QStringList ids = courseStepIds();
    const QString id = *std::ranges::find_if(ids, [&](const QString& one) { return one.startsWith(prefix); });
    return part.onClick([id](Scene& scene) { scene.setStep(id); },
                        i18n("Go to “%1”", i18n(stepNamed(id).title)));
}

Link inFront(Link link) {
    link.behind = false;
    return link;
}

/// A main path, and a sublayer on a side road.
Node sideRoad() {
    return planeOf({0, 0, 10, 9}, {{170, 150}, {210, 190}}, [](Plane& plane) {
        const Theme& theme = plane.theme();
        const Ink side{.stroke = theme.weight, .width = 3};
        plane.line({{2.5, 1.3}, {7, 1.3}, {7, 7.6}}, side);
        plane.arrow({7, 7.6}, {3.6, 7.6}, side);
        plane.polygon({{4.6, 3.2}, {9.4, 3.2}, {9.4, 5.6}, {4.6, 5.6}},
                      {theme.tint(theme.weight, 0.2), theme.weight, 2});
        plane.arrow({2.5, 0.2}, {2.5, 6.5}, {.stroke = encoderColour(theme), .width = 8});
        const QPointF ring(2.5, 7.6);
        const Ink ink{.stroke = theme.text, .width = 2};
        plane.circle(ring, 0.95, ink);
        for (const QPointF arm : {QPointF(0.45, 0), QPointF(0, 0.45)})
            plane.line({ring - arm, ring + arm}, ink);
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
    const Node attention = box(i18n("multi-head self-attention"), theme.weight, true, "multi-head/");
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
    const Node inputs = rowOf(
        {leadingTo("embeddings/",
                   blockOf(i18n("embedding"), theme.muted, {.size = {150, 0}, .textSize = 21})),
         stepArrow(), plus, stepArrow({}, true),
         leadingTo("positions/", blockOf(i18n("position"), theme.muted, {.size = {150, 0}, .textSize = 21}))},
        {.gap = 3, .centreOn = 2, .wraps = false});
    const Node tower = columnOf({output, shapeOf(Stage::FeedForwardNorm), block, space(8), inputs},
                                {.gap = 0, .centreOn = 2});
    const Nodes chain{plus, attention, firstNorm, network, secondNorm, output};
    for (std::size_t i = 1; i < chain.size(); ++i)
        page.add(inFront(
            arrow(chain[i - 1], chain[i], {.colour = theme.text, .from = Side::Top, .to = Side::Bottom})));
    for (const auto& [sublayer, norm] : {std::pair(attention, firstNorm), {network, secondNorm}})
        page.add(inFront(arrow(Anchor(sublayer).at(0.5, 1.45), norm,
                               {.colour = colour,
                                .width = 3.5,
                                .route = LinkStyle::Route::Elbow,
                                .from = Side::Left,
                                .to = Side::Left,
                                .reach = 32})));

    const auto inset = [&](const Node& part, bool allToAll, const QColor& ink, const QString& words) {
        const Node card = panelOf(columnOf({wiringOf(stack.length(), allToAll, ink, {320, 110}),
                                            paragraphOf(words, {wordSize::label, ink}, 340)},
                                           {.gap = 6}),
                                  {ink, 10});
        page.add(inFront(funnel(part, card, ink)));
        return card;
    };
    const Node insets =
        columnOf({inset(network, false, feedForwardColour(theme), i18n("computes on each token alone")),
                  inset(attention, true, theme.weight, i18n("lets tokens read each other"))},
                 {.gap = 18});
    const auto name = [&] {
        return textOf(i18n("one layer, × %1", stack.trace->layers(stack.kind)),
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

    const int dots = std::min(stack.length(), 7);
    const Vector standard{{-0.5F, 1.5F, -1.5F, 0.5F, 0}};
    page.show(recapOf(theme,
                      {{i18n("Self-attention"), wiringOf(dots, true, theme.weight, {220, 170}),
                        i18n("Mixes: each token reads the others.")},
                       {i18n("Feed-forward"), wiringOf(dots, false, feedForwardColour(theme), {220, 170}),
                        i18n("Computes: one network, on each token alone.")},
                       {i18n("Residual"), sideRoad(), i18n("Keeps: a sublayer only adds a correction.")},
                       {i18n("Layer norm"), spreadBarsOf(standard, {encoderColour(theme), -1.5, 1.5, 46, 44}),
                        i18n("Steadies: every token has the same scale.")}}));
    page.addFootnote(i18n("the bars are made by hand"));
    page.setCaption(
        i18n("The encoder is complete, and every token has read the whole sentence. Left open: a decoder "
             "must write one word at a time. How can it learn that without seeing the answer?"));
    page.setNotes(i18n("Attention is the only part that moves information between tokens. The residual "
                       "connections and the normalisation are what let a deep stack be trained. "
                       "The decoder is built from the same four parts, with one more attention and a mask."));
}

} // namespace attnlab::lessons::encoder
