// The loss of one prediction, and one step of one parameter that lowers it.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/descent.h"
#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/parts.h"

#include <cmath>

namespace attnlab::lessons::training {
namespace {

Prediction chosenPrediction(Page& page) {
    const auto choose = [&](int count, int initial) {
        return page.control(controls::predicted, {.high = count - 1, .initial = initial, .counted = true});
    };
    if (const ModelPtr checkpoint = openCheckpoint(page)) {
        const TracePtr trace = page.run(checkpoint, {.text = page.scene().text.toStdString()});
        const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
        const int predictions = static_cast<int>(tokens.size()) - 1;
        if (predictions == 0)
            throw Error("This step needs a text of at least two tokens.");
        const int row = choose(predictions, predictions - 1);
        return {trace, row, tokens[row + 1]};
    }
    const Reversing reversing(page, reversingSettings(page));
    page.addFootnote(i18n("shown part-way, at step %1", reversing.partWay()));
    return predictionOf(page, reversing, reversing.partWay(), choose(digits, unsurePlace(page, reversing)));
}

/// The tokens up to the prediction, and a place for it.
Node contextOf(const Theme& theme, const Prediction& prediction) {
    const std::vector<Token>& tokens = prediction.trace->queries(Kind::Decoder);
    const int first = std::max(0, prediction.row - 2 * digits);
    Nodes words{first > 0 ? textOf("…") : Node()};
    for (int j = first; j <= prediction.row; ++j)
        words.push_back(wordOf(tokens[j]));
    words.push_back(chipOf("?", {.colour = rightColour(theme), .bold = true, .dashed = true}));
    return flowOf(words, 10);
}

QString lossWorking(const Prediction& prediction) {
    return formatNumber(prediction.loss(), 3) + " = −ln " + QString::number(prediction.probability(), 'g', 4);
}

} // namespace

void loss(Page& page) {
    const Theme& theme = page.theme();
    const Prediction prediction = chosenPrediction(page);
    const QColor colour = rightColour(theme);
    const std::vector<RankedBar> bars = prediction.bars(page, 5, colour);
    const RankedBar& right = *std::ranges::find(bars, true, &RankedBar::strong);
    const QPointF point(prediction.probability(), prediction.loss());
    const double highest = std::max(4.0, std::ceil(point.y() + 0.5));
    QList<QPointF> curve;
    for (int i = 0; i <= 80; ++i)
        curve << QPointF(std::exp(-highest * i / 80), highest * i / 80);
    const QString lossText = formatNumber(point.y(), 2);
    const Node formula = headingOf(i18n("loss = −ln %1 = %2", right.text, lossText), theme.changed)
                             .worked(lossWorking(prediction));
    const Node chart =
        chartOf({0, 1, i18n("probability of the right answer")}, {0, highest, i18n("loss")},
                {{.points = curve, .colour = theme.weight, .width = 3.5}}, {{380, 280}, {620, 440}},
                [=](Plane& plane) {
                    plane.arrow({point.x(), 0}, point - QPointF(0, std::min(point.y(), 0.025 * highest)),
                                {.stroke = colour, .width = 4});
                    plane.arrow(point, {0, point.y()}, {.stroke = plane.theme().changed, .width = 4});
                    plane.dot(point, plane.theme().changed, 8);
                    plane.label(formula, point);
                });
    const Node guesses =
        columnOf({atMost({480, 200}, contextOf(theme, prediction)), stepArrow(i18n("the model predicts")),
                  rankedBarsOf(bars, bars.front().value, 240),
                  headingOf(i18n("right answer: %1", inQuotes(right.name)), colour)},
                 {.gap = 14, .align = Qt::AlignHCenter});
    page.show(rowOf({guesses, stepArrow({}, false, colour), chart}));

    page.setNumbers({Matrix{{static_cast<float>(point.x()), static_cast<float>(point.y())}},
                     {right.name},
                     {"p", "−ln p"}});
    page.setCaption(
        i18n("Only the probability of the right answer, %1, counts. It costs a loss of %2. A sure, "
             "right prediction would cost nothing; the less likely the answer, the more it costs.",
             inQuotes(right.name, 12), lossText));
    page.setNotes(
        i18n("Training needs one number that says how badly the model does, and that changes smoothly. "
             "Counting mistakes won’t do: a tiny change to a parameter seldom changes the count. The "
             "loss of a batch is the mean over all its predictions. Nothing in it mentions attention."));
}

void gradient(Page& page) {
    const Theme& theme = page.theme();
    const Reversing reversing(page, reversingSettings(page));
    const double rate = page.control(controls::rate);
    const Descent descent = descentOf(page, reversing, rate);
    const Prediction prediction =
        predictionOf(page, reversing, reversing.partWay(), unsurePlace(page, reversing));
    page.sourceOf(prediction.trace);
    const QColor colour = rightColour(theme);
    const auto text = [](double value) { return formatNumber(value, 2); };
    const QString step = QString("%1 = %2 − %3 × (%4)")
                             .arg(formatNumber(descent.after.x(), 4), formatNumber(descent.before.x(), 4),
                                  text(rate), formatNumber(descent.gradient, 4));
    const QString slope = i18n("%1: the slope of the loss at this value, found by backpropagation",
                               formatNumber(descent.gradient, 4));
    const QString again = i18n("%1: the loss of the same prediction, with this one number changed",
                               formatNumber(descent.after.y(), 3));
    const Node before = headingOf(i18n("loss %1", text(descent.before.y()))).worked(lossWorking(prediction));
    const Node after = headingOf(i18n("loss %1", text(descent.after.y())), colour).worked(again);
    const Node steepness = headingOf(i18n("slope %1", text(descent.gradient)), theme.changed).worked(slope);
    const double move = descent.after.x() - descent.before.x();
    const Node stride = headingOf(i18n("step: %1", (move > 0 ? "+" : "") + text(move)), colour).worked(step);
    const Node oldValue = headingOf(text(descent.before.x())).worked(step);
    const Node newValue = headingOf(text(descent.after.x()), colour).worked(step);
    QList<QPointF> near = descent.slice;
    near.removeIf([&](QPointF point) {
        return (descent.before.x() - point.x()) / descent.gradient > std::max(rate, 0.2) + 0.12;
    });
    const auto [bottom, top] = std::ranges::minmax(near, {}, &QPointF::y);
    const double highest = 1.02 * top.y(), lowest = std::max(0.0, bottom.y() - 0.3 * (top.y() - bottom.y()));
    const Node chart = chartOf(
        {near.first().x(), near.last().x(), i18n("the value of one parameter")},
        {lowest, highest, i18n("loss")},
        {{.points = near, .colour = theme.tint(theme.weight, 0.55), .width = 3.5}}, {{420, 240}, {760, 400}},
        [=](Plane& plane) {
            const Theme& inks = plane.theme();
            const double downhill = descent.gradient < 0 ? 1 : -1;
            const double back = std::min(0.14 * std::abs(descent.gradient),
                                         0.8 * (highest - descent.before.y()) / std::abs(descent.gradient));
            const QPointF uphill = descent.before - downhill * back * QPointF(1, descent.gradient);
            const QPointF from(descent.before.x(), std::lerp(lowest, highest, 0.08)),
                to(descent.after.x(), from.y());
            plane.line({descent.before, {from.x(), lowest}},
                       {.stroke = inks.text, .width = 2, .dashed = true});
            plane.line({descent.after, {to.x(), lowest}}, {.stroke = colour, .width = 2, .dashed = true});
            plane.arrow(descent.before, uphill, {.stroke = inks.changed, .width = 5});
            plane.arrow(from, to, {.stroke = colour, .width = 5});
            plane.dot(descent.before, inks.text, 9);
            plane.dot(descent.after, colour, 9);
            plane.label(oldValue, from, {-downhill, 0});
            plane.label(newValue, to, {downhill, 0});
            plane.label(stride, (from + to) / 2, {0, 1});
            plane.label(before, descent.before, {downhill, 1});
            plane.label(after, descent.after, {downhill, 1});
            plane.label(steepness, descent.before, {-downhill, -1});
        });
    const auto term = [&](const QString& name, const QString& value, const QColor& ink,
                          const QString& working) {
        return columnOf({textOf(value, {30, ink, true}).worked(working), textOf(name, {wordSize::note, ink})},
                        {.gap = 0, .centreOn = 0});
    };
    const QString gradientText =
        descent.gradient < 0 ? '(' + text(descent.gradient) + ')' : text(descent.gradient);
    const Node sum = rowOf({term(i18n("old value"), text(descent.before.x()), theme.text,
                                 descent.parameter + " = " + formatNumber(descent.before.x(), 4)),
                            signOf("−"), term(i18n("learning rate"), text(rate), theme.text, step),
                            signOf("×"), term(i18n("gradient"), gradientText, theme.changed, slope),
                            signOf("="), term(i18n("new value"), text(descent.after.x()), colour, step)},
                           {.gap = page.isNarrow() ? 8.0 : 24.0, .wraps = false});
    page.show(columnOf({chart, sum}, {.gap = 10}));

    const Eigen::RowVector<double, 5> numbers(descent.before.x(), descent.gradient, descent.after.x(),
                                              descent.before.y(), descent.after.y());
    page.setNumbers({numbers.cast<float>(), {}, {"w", "∂L/∂w", "w′", "L", "L′"}});
    page.addFootnote(i18n("shown part-way, at step %1", reversing.partWay()));
    page.addFootnote(i18n("the rate is chosen for the picture"));
    page.setCaption(
        descent.after.y() < descent.before.y()
            ? i18n("The gradient is the slope. A small step downhill lowers this prediction’s loss to %1. "
                   "Training steps all parameters at once, on the mean loss of a batch of examples.",
                   text(descent.after.y()))
            : i18n("The gradient says which way is uphill, but only nearby. This step is too long: it "
                   "overshoots, and the loss rises to %1.",
                   text(descent.after.y())));
    page.setNotes(
        i18n("The curve is real: the model was run again for each value of this one number, the steepest "
             "of all. Training never sees the curve. Backpropagation applies the chain rule from the "
             "loss backwards, and gets every parameter’s slope in one pass. The runs on the next pages "
             "average over a batch of examples, and use AdamW, which scales each parameter’s step by the "
             "usual size of its gradient."));
}

} // namespace attnlab::lessons::training
