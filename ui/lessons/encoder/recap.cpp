// The lesson on one page: the block's operations, in the order that a vector meets them.

#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// A vector, a correction and their sum.
Node triangleOf() {
    return planeOf({-0.3, -1.3, 7.2, 5.3}, {{170, 125}, {170, 125}}, [](Plane& plane) {
        const Theme& theme = plane.theme();
        const QPointF x(4.6, 0), sum(5.8, 3.5);
        plane.arrow({}, x, {.stroke = encoderColour(theme), .width = 5});
        plane.arrow(x, sum, {.stroke = theme.weight, .width = 3});
        plane.arrow({}, sum, {.stroke = theme.text, .width = 3});
        plane.label(formulaOf("x", {24, encoderColour(theme)}), x / 2, {0, -1});
        plane.label(formulaOf("Δ", {24, theme.weight}), (x + sum) / 2, {1, -0.3});
        plane.label(formulaOf("x + Δ", {24}), sum / 2, {-1, 1});
    });
}

/// From the arrow before `sublayer`, over it, and down into `sum`.
Link residualOver(const Anchor& before, const Anchor& sublayer, const Anchor& sum, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF card = sublayer.box();
        const QPointF start(std::lerp(before.box().right(), card.left(), 0.35), card.center().y());
        const QPointF end = topOf(sum.box(), 2);
        const double lane = card.top() - metrics(32);
        drawArrow(part, {start, {start.x(), lane}, {end.x(), lane}, end}, {.stroke = colour, .width = 4});
        drawLabel(part, i18n("residual connection"), {(start.x() + end.x()) / 2, lane - metrics(18)},
                  {metrics.text(wordSize::number), colour});
    }};
}

/// From the end of one line of cards to the start of the next, with the residual connection into its `sum`.
Link nextLine(const Anchor& last, const Anchor& first, const Anchor& sum, const Theme& theme) {
    return {[=, ink = theme.text, colour = encoderColour(theme)](const Part& part, const Metrics& metrics) {
        const QPointF start = bottomOf(last.box()), end = leftOf(first.box(), 2), added = topOf(sum.box(), 2);
        const double lane = start.y() + metrics(20), left = end.x() - metrics(36);
        drawArrow(part, {start, {start.x(), lane}, {left, lane}, {left, end.y()}, end},
                  {.stroke = ink, .width = 2.5});
        drawArrow(part, {{added.x(), lane}, added}, {.stroke = colour, .width = 4});
        drawLabel(part, i18n("residual connection"), {added.x() - metrics(14), lane + metrics(20)},
                  {metrics.text(wordSize::number), colour}, Qt::AlignRight);
    }};
}

} // namespace

void recap(Page& page) {
    constexpr int dots = 5;
    const Theme& theme = page.theme();
    const QColor colour = encoderColour(theme), computing = feedForwardColour(theme);
    const bool narrow = page.isNarrow();
    Nodes cards;
    const auto addCard = [&](const QString& verb, const QString& name, const Node& picture,
                             const QColor& ink) {
        const Node heading =
            rowOf({textOf(asText(std::ssize(cards) + 1) + ". " + verb, {wordSize::label, ink, true}),
                   textOf(name, {wordSize::number})},
                  {.gap = 14, .wraps = false});
        cards.push_back(panelOf(columnOf({heading, atLeast({310, 128}, picture)}, {.gap = 2}), {ink, 9}));
    };
    const auto addAndNormalise = [&] {
        addCard(i18n("Add"), i18n("residual sum"), triangleOf(), colour);
        addCard(i18n("Normalise"), i18n("layer norm"),
                spreadBarsOf(Vector{{-0.5F, 1.5F, -1.5F, 0.5F, 0}}, {colour, -2.6, 2.6, 24, 50}), colour);
    };
    addCard(i18n("Mix"), i18n("self-attention"), wiringOf(dots, true, theme.weight, {240, 120}),
            theme.weight);
    addAndNormalise();
    addCard(i18n("Compute"), i18n("feed-forward"), wiringOf(dots, false, computing, {240, 120}), computing);
    addAndNormalise();
    const Node in = atLeast({8, 1}, {}), out = atLeast({1, 1}, {});
    page.show(narrow ? columnOf(cards, {.gap = 30})
                     : columnOf({space(60), gridOf({{in, cards[0], cards[1], cards[2]},
                                                    {{}, cards[3], cards[4], cards[5], out}},
                                                   {.columnGap = 42, .rowGap = 62})},
                                {.gap = 0}));
    const LinkStyle onwards{.colour = theme.text,
                            .width = 2.5,
                            .from = narrow ? Side::Bottom : Side::Right,
                            .to = narrow ? Side::Top : Side::Left};
    for (std::size_t i = 1; i < cards.size(); ++i)
        page.add(i == 3 && !narrow ? nextLine(cards[2], cards[3], cards[4], theme)
                                   : arrow(cards[i - 1], cards[i], onwards));
    if (!narrow) {
        page.add(arrow(in, cards.front(), onwards));
        page.add(arrow(cards.back(), out, onwards));
        page.add(residualOver(in, cards[0], cards[1], colour));
    }
    page.addFootnote(i18n("bars and triangle: made by hand"));
    page.setCaption(i18n("Attention mixes the tokens, feed-forward computes on each alone, and each result "
                         "is added and normalised. Next: a decoder can’t see the words ahead."));
    page.setNotes(i18n("Attention is the only part that moves information between tokens. The residual "
                       "connections and the normalisation are what let a deep stack be trained. "
                       "The decoder is built from the same four parts, with one more attention and a mask."));
}

} // namespace attnlab::lessons::encoder
