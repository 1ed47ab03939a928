#include "core/math/attention.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

#include <cmath>

namespace attnlab::exercises {

Drawn drawLoss(Dice& dice) {
    const QStringList tokens{"A", "B", "C", "D"};
    PreciseMatrix probabilities(3, 4), given(1, 3);
    QStringList answers;
    for (int row = 0; row < 3; ++row) {
        const int peak = dice.between(0, 3);
        probabilities.row(row) = dice.shares(4, 10, peak);
        const int right = dice.between(0, 3);
        given(row) = probabilities(row, right);
        answers << tokens[right];
    }
    if (given.minCoeff() <= 0)
        return {};
    const auto stepsFor = [](const PreciseMatrix& losses) {
        return QList<PreciseMatrix>{losses, numbers({losses.mean()})};
    };
    const PreciseMatrix losses = -given.array().log();
    QStringList lines;
    for (int row = 0; row < 3; ++row)
        lines << "−ln " + written(given(row)) + comesTo(losses(row));

    Exercise exercise{
        i18n("Each row has a model’s probabilities for one prediction. The right answers are, "
             "in order, %1, %2 and %3. Find the cross-entropy loss.",
             answers[0], answers[1], answers[2]),
        {{"tokens", QJsonArray::fromStringList(tokens)}, {"answers", QJsonArray::fromStringList(answers)}},
        {{"probabilities", {}, {probabilities, indexed("p", 3), tokens}}}};
    exercise.parts << Part{i18n("The loss of each prediction"), {losses}, lines}
                   << Part{i18n("The mean loss"),
                           {numbers({losses.mean()})},
                           {'(' + sumOf(losses) + ") / 3" + comesTo(losses.mean())}};
    exercise.addSlip(i18n("Use the natural logarithm, ln."), stepsFor(losses / std::log(10)));
    exercise.addSlip(i18n("Take the probability of the right answer, not the largest one."),
                     stepsFor(-probabilities.rowwise().maxCoeff().transpose().array().log()));
    return exercise;
}

Drawn drawGradientStep(Dice& dice) {
    const PreciseMatrix biases = dice.matrix(1, 3, -2, 4) / 2;
    const int right = dice.between(0, 2);
    const double rate = dice.oneOf({0.5, 2.0});
    if (!suitsSoftmax(biases))
        return {};
    const PreciseMatrix probabilities = softmax<double>(biases);
    const PreciseMatrix answer = PreciseMatrix::Identity(3, 3).row(right);
    const PreciseMatrix gradient = probabilities - answer;
    const PreciseMatrix moved = biases - rate * gradient;

    Exercise exercise{i18n("A model’s logits are just its three parameters b, and the right answer is token "
                           "%1. The gradient of its loss is the probabilities minus the one-hot vector of "
                           "that answer. Take one step of gradient descent, with a learning rate of %2.",
                           right, written(rate)),
                      {{"right", right}, {"rate", rate}},
                      {{"b", "b", {biases}}}};
    exercise.parts << Part{i18n("The model’s probabilities"), {probabilities}, softmaxWorking(biases)}
                   << Part{i18n("The gradient"),
                           {gradient},
                           {listed(probabilities) + " − " + listed(answer) + comesTo(gradient)}}
                   << Part{
                          i18n("The parameters after the step"),
                          {moved},
                          {listed(biases) + " − " + written(rate) + "×" + listed(gradient) + comesTo(moved)}};
    exercise.addSlip(i18n("The gradient points uphill, so subtract it."), {biases + rate * gradient});
    exercise.addSlip(i18n("Multiply the gradient by the learning rate."), {biases - gradient});
    return exercise;
}

} // namespace attnlab::exercises
