// The training loop on one page, and the loss of a model that knows nothing.

#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/descent.h"
#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/parts.h"

#include <cmath>

namespace attnlab::lessons::training {

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Reversing reversing(page, reversingSettings(page));
    const Prediction prediction =
        predictionOf(page, reversing, reversing.partWay(), unsurePlace(page, reversing));
    const Descent descent = descentOf(page, reversing, controls::rate.range.initial);
    const std::vector<RankedBar> bars = prediction.bars(page, 4, rightColour(theme));
    const QString probability = formatNumber(prediction.probability(), 2),
                  cost = formatNumber(prediction.loss(), 2);
    const QString working = cost + " = −ln " + formatNumber(prediction.probability(), 4);
    const auto [lowest, highest] = std::ranges::minmax(descent.slice, {}, &QPointF::y);
    const QRectF hill(QPointF(descent.slice.first().x(), lowest.y()),
                      QPointF(descent.slice.last().x(), highest.y()));
    const auto card = [&](const QString& heading, const Node& part, const QString& note) {
        return panelOf(
            columnOf({headingOf(heading, theme.weight), atLeast({170, 220}, part), noteOf(note, 220)},
                     {.gap = 8, .align = Qt::AlignHCenter}),
            {.padding = 12});
    };
    const Nodes cards{
        card(i18n("1. Predict"), rankedBarsOf(bars, bars.front().value, 110),
             i18n("right answer: %1", inQuotes(labelOf(prediction.right)))),
        card(i18n("2. Measure"),
             columnOf({textOf("−ln " + probability, {30, rightColour(theme), true}).worked(working),
                       textOf("= " + cost, {38, theme.changed, true}).worked(working)}),
             i18n("cross-entropy")),
        card(i18n("3. Step downhill"),
             planeOf(
                 hill, {{170, 180}, {170, 200}},
                 [descent](Plane& plane) {
                     plane.line(descent.slice, {.stroke = plane.theme().weight, .width = 3});
                     drawDescent(plane, descent);
                 },
                 true),
             i18n("for every parameter"))};
    const Attempt attempt(page, reversing.run->modelAt(reversing.lastStep(), page.stop()),
                          reversing.example());
    const Node result =
        headed(i18n("After %1 steps", reversing.lastStep()), attemptMap(page, attempt, 32), theme.weight)
            .grows(3);
    const Node again = headingOf(i18n("4. Repeat, with new examples"), theme.weight);
    const Node loop = rowOf({cards[0], stepArrow(), cards[1], stepArrow(), cards[2]}, {.gap = 6});
    page.show(rowOf({columnOf({loop, again}, {.gap = 50, .centreOn = 0}), stepArrow(), result}, {.gap = 8}));
    if (!page.isNarrow())
        page.add(arrow(
            cards[2], cards[0],
            {.colour = theme.weight, .width = 3, .from = Side::Bottom, .to = Side::Bottom, .reach = 38}));

    page.setLegend({});
    page.setNumbers(attempt.weights(page));
    page.setCaption(i18n("Examples and a loss set the parameters, and the attention weights follow. But we "
                         "had to supply every right answer. Where could billions of answers come from?"));
    page.setNotes(
        i18n("Every model in this course was trained by this loop, and so are the largest. They differ in "
             "size, in their data, and in what they are asked to predict. The next lesson takes the right "
             "answers from plain text, by hiding some of it."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Reversing reversing(page, reversingSettings(page));
    const Prediction prediction = predictionOf(page, reversing, 0, 0);
    page.sourceOf(prediction.trace);
    const int size = prediction.trace->model()->targetTokenizer().size();
    const QString guessing = formatNumber(std::log(size), 2);
    const bool revealed =
        page.ask(i18n("Before training, the model gives each of its %1 tokens about the "
                      "same probability. About how large is "
                      "its first loss?",
                      size),
                 i18n("About %1, the loss of an even guess. Random parameters guess only roughly evenly, so "
                      "the curve starts near this line, not exactly on it.",
                      guessing));

    Nodes tokens;
    for (int id = 0; id < size; ++id)
        tokens.push_back(chipOf(Token{.text = prediction.trace->model()->targetTokenizer().token(id).text,
                                      .special = id >= size - 2}));
    const Node guesses =
        columnOf({headingOf(i18n("%1 tokens", size)), atMost({300, 300}, flowOf(tokens)), stepArrow(),
                  textOf(i18n("each has about 1/%1", size), {wordSize::token, rightColour(theme), true})},
                 {.gap = 14});
    const Node answer =
        revealed ? textOf(QString("−ln (1/%1) = %2").arg(asText(size), guessing), {30, theme.changed, true})
                       .worked(QString("%1 = ln %2").arg(formatNumber(std::log(size), 4), asText(size)))
                 : ringOf("?", theme.changed);
    const QPointF start = reversing.losses.first();
    const double steps = reversing.lastStep();
    Axis heights{0, 3.2, i18n("loss"), {0}};
    if (revealed)
        heights.ticks = {0, 1, 2, 3};
    const Node chart = chartOf(
        {0, steps, i18n("training step")}, heights,
        {{.points = reversing.losses, .colour = theme.weight, .width = 3.5}}, {{400, 280}, {720, 440}},
        [=](Plane& plane) {
            const QColor colour = plane.theme().changed;
            const double level = std::log(size);
            if (revealed)
                plane.line({{0, level}, {steps, level}}, {.stroke = colour, .width = 2.5, .dashed = true});
            plane.dot(start, colour, 9);
            plane.label(answer, revealed ? QPointF(0.4 * steps, level) : start);
        });
    page.show(rowOf({guesses, chart}, {.gap = 50}));
    page.setNumbers(curveTable({reversing.losses}, {i18n("loss")}));
    page.setNotes(
        i18n("This is the first check on any new training code: with a vocabulary of V tokens the first "
             "loss should be near ln V. For GPT-2’s 50,257 tokens that is 10.8. A much higher one means "
             "that the parameters start too large."));
}

} // namespace attnlab::lessons::training
