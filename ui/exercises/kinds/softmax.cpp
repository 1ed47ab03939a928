#include "core/math/attention.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <cmath>

namespace attnlab::exercises {
namespace {

PreciseMatrix powersOfE(const PreciseMatrix& scores) {
    return scores.unaryExpr([](double score) { return std::exp(score); });
}

/// The three steps of one row's softmax.
QList<Part> softmaxParts(const PreciseMatrix& scores, const QString& powersLabel,
                         const QString& weightsLabel) {
    const PreciseMatrix powers = powersOfE(scores);
    const PreciseMatrix weights = softmax<double>(scores);
    QStringList lines;
    for (int j = 0; j < scores.size(); ++j)
        lines << "e^{" + written(scores(j)) + '}' + comesTo(powers(j));
    return {{powersLabel, {powers}, lines},
            {i18n("Their sum"), {numbers({powers.sum()})}, {sumOf(powers) + comesTo(powers.sum())}},
            {weightsLabel, {weights}, {listed(powers) + " / " + written(powers.sum()) + comesTo(weights)}}};
}

/// What those steps come to, if these stand in for the powers of e.
QList<PreciseMatrix> stepsFrom(const PreciseMatrix& powers) {
    return {powers, numbers({powers.sum()}), powers / powers.sum()};
}

} // namespace

Drawn drawSoftmax(Dice& dice) {
    const PreciseMatrix scores = dice.matrix(1, 4, -3, 5) / 2;
    if (!suitsSoftmax(scores) || scores.sum() <= 0)
        return {};
    Exercise exercise{i18n("A query has these scores s for four keys. Turn them into attention weights with "
                           "softmax."),
                      {},
                      {{"scores", "s", {scores}}}};
    exercise.parts = softmaxParts(scores, i18n("e^{s} for each score"), i18n("The attention weights"));
    exercise.addSlip(i18n("Raise e to each score before you divide by the sum."), stepsFrom(scores));
    exercise.addSlip(i18n("Divide by the sum, not by the largest."),
                     {powersOfE(scores) / powersOfE(scores).maxCoeff()});
    return exercise;
}

Drawn drawMasked(Dice& dice) {
    const PreciseMatrix scores = dice.matrix(4, 4, -1, 3);
    const int t = dice.between(1, 2);
    const PreciseMatrix row = scores.row(t);
    const Mask mask = causalMask(1, 4, t);
    const PreciseMatrix hidden = masked<double>(row, mask);
    if (!suitsSoftmax(row.leftCols(t + 1)))
        return {};
    Exercise exercise{
        i18n("These are a decoder’s self-attention scores, already scaled but not yet masked. No token may "
             "see a later one. Find the attention weights of the query at position %1.",
             t),
        {{"position", t}},
        {{"scores", {}, {scores, indexed("q", 4), indexed("k", 4)}}}};
    exercise.parts =
        softmaxParts(hidden, i18n("e^{s} for each score, after the mask"), i18n("The attention weights"));
    exercise.parts[0].working.prepend(i18n("The mask gives %1.", listed(hidden)));
    exercise.addSlip(i18n("The later tokens must be hidden: set their scores to −∞."),
                     stepsFrom(powersOfE(row)));
    exercise.addSlip(i18n("A hidden score is −∞, not 0, since e^{0} is 1."),
                     stepsFrom(powersOfE(mask.select(row, 0.0))));
    exercise.addSlip(i18n("A token may see itself."),
                     stepsFrom(powersOfE(masked<double>(row, causalMask(1, 4, t - 1)))));
    exercise.addSlip(i18n("The mask goes in before softmax, so that the weights still sum to 1."),
                     {mask.select(softmax<double>(row), 0.0)});
    return exercise;
}

Drawn drawTemperature(Dice& dice) {
    const double temperature = dice.oneOf({0.5, 2.0, 4.0});
    const PreciseMatrix scaled = dice.matrix(1, 3, -3, 5) / 2;
    const PreciseMatrix logits = scaled * temperature;
    if (!suitsSoftmax(scaled))
        return {};
    Exercise exercise{i18n("A decoder gives three words these logits z. Find the probability of each at "
                           "temperature %1.",
                           written(temperature)),
                      {{"temperature", temperature}},
                      {{"logits", "z", {logits}}}};
    exercise.parts << Part{i18n("The scores s that go into softmax"),
                           {scaled},
                           {listed(logits) + " / " + written(temperature) + comesTo(scaled)}}
                   << softmaxParts(scaled, i18n("e^{s} for each score"), i18n("The words’ probabilities"));
    for (const PreciseMatrix& wrong : {PreciseMatrix(logits * temperature), logits})
        exercise.addSlip(i18n("Divide the logits by the temperature."),
                         QList{wrong} + stepsFrom(powersOfE(wrong)));
    return exercise;
}

} // namespace attnlab::exercises
