// The lesson on one page: the block's operations, in the order that a vector meets them.

#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// A vector, a correction and their sum.
Node triangleOf() {
    return planeOf({-0.3, -1.3, 7.2, 5.3}, {{180, 132}, {180, 132}}, [](Plane& plane) {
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

} // namespace

void recap(Page& page) {
    constexpr double cardWidth = 186, cardHeight = 320;
    constexpr int dots = 5;
    const Theme& theme = page.theme();
    const QColor colour = encoderColour(theme), computing = feedForwardColour(theme);
    const bool narrow = page.isNarrow();
    const auto card = [&](const QString& verb, const QString& name, const Node& picture, const QString& words,
                          const QColor& ink) {
        const Node inside = columnOf(
            {textOf(verb, {wordSize::token, ink, true}),
             blockOf(name, ink, {.size = {cardWidth, 42}, .solid = true, .textSize = wordSize::number}),
             atLeast({0, 140}, picture), paragraphOf(words, {wordSize::number}, cardWidth)},
            {.gap = 10});
        return panelOf(atLeast({cardWidth, narrow ? 0 : cardHeight}, inside.aligned(Qt::AlignTop)), {ink, 9});
    };
    const Node again =
        panelOf(atLeast({0, narrow ? 0 : cardHeight},
                        columnOf({ringOf("+", colour), textOf(i18n("add"), {wordSize::number, colour, true}),
                                  stepArrow({}, false, colour),
                                  textOf(i18n("normalise"), {wordSize::number, colour, true})},
                                 {.gap = 8})),
                {colour, 9});
    const Vector standard{{-0.5F, 1.5F, -1.5F, 0.5F, 0}};
    const Nodes chain{
        textOf("x", {wordSize::token, colour, true}),
        card(i18n("1. Mix"), i18n("self-attention"), wiringOf(dots, true, theme.weight, {cardWidth, 130}),
             i18n("lets tokens read each other"), theme.weight),
        card(i18n("2. Add"), i18n("residual sum"), triangleOf(), i18n("keeps x, and adds what was found"),
             colour),
        card(i18n("3. Normalise"), i18n("layer norm"), spreadBarsOf(standard, {colour, -2.6, 2.6, 26, 37}),
             i18n("puts every token on one scale"), colour),
        card(i18n("4. Compute"), i18n("feed-forward"), wiringOf(dots, false, computing, {cardWidth, 130}),
             i18n("computes on each token alone"), computing),
        again,
        atLeast({1, 1}, {})};
    const Node note = textOf(i18n("one encoder block: its output is the next block’s input"),
                             {wordSize::label, theme.muted});
    page.show(
        narrow ? columnOf(chain, {.gap = 30})
               : columnOf({space(64), rowOf(chain, {.gap = 36, .align = Qt::AlignVCenter}), space(20), note},
                          {.gap = 0}));
    for (std::size_t i = 1; i < chain.size(); ++i)
        page.add(arrow(chain[i - 1], chain[i],
                       {.colour = theme.text,
                        .width = 2.5,
                        .from = narrow ? Side::Bottom : Side::Right,
                        .to = narrow ? Side::Top : Side::Left}));
    if (!narrow) {
        for (const int sublayer : {1, 4})
            page.add(residualOver(chain[sublayer - 1], chain[sublayer], chain[sublayer + 1], colour));
        page.add(bracket(chain[1] | again, Side::Bottom));
    }
    page.addFootnote(i18n("bars and triangle: made by hand"));
    page.setCaption(i18n("In an encoder block, every token reads the whole sentence. That leaves a problem "
                         "for the next lesson: a decoder must write without seeing the words ahead."));
    page.setNotes(i18n("Attention is the only part that moves information between tokens. The residual "
                       "connections and the normalisation are what let a deep stack be trained. "
                       "The decoder is built from the same four parts, with one more attention and a mask."));
}

} // namespace attnlab::lessons::encoder
