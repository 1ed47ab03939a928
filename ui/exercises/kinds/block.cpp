#include "core/math/layers.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <cmath>

namespace attnlab::exercises {
namespace {

PreciseMatrix normalisedRow(const PreciseMatrix& row) {
    return fromFloat(layerNorm(inFloat(row), Vector::Ones(row.size()), Vector::Zero(row.size()), 0));
}

double varianceOf(const PreciseMatrix& row) {
    return (row.array() - row.mean()).square().mean();
}

} // namespace

Drawn drawLayerNorm(Dice& dice) {
    const PreciseMatrix x = dice.matrix(1, 4, -2, 4);
    const PreciseMatrix update = dice.matrix(1, 4, -2, 2);
    const PreciseMatrix sum = x + update;
    const double mean = sum.mean();
    const double variance = varianceOf(sum);
    if (mean != std::round(mean) || variance < 1 || varianceOf(update) == 0)
        return {};
    const PreciseMatrix centred = sum.array() - mean;
    const PreciseMatrix result = normalisedRow(sum);

    Exercise exercise{
        i18n("A token enters a sublayer as x, and the sublayer’s output is Δ. Apply the residual "
             "connection and then layer normalisation, with γ = 1, β = 0 and ε = 0. The variance "
             "is the mean of the squared deviations."),
        {},
        {{"x", "x", {x}}, {"update", "Δ", {update}}}};
    exercise.parts << Part{i18n("After the residual connection"),
                           {sum},
                           {listed(x) + " + " + listed(update) + comesTo(sum)}}
                   << Part{i18n("Its mean and variance"),
                           {numbers({mean, variance}), {}, {"μ", "σ^{2}"}},
                           {"μ = (" + sumOf(sum) + ") / 4" + comesTo(mean),
                            "σ^{2} = (" + sumOf(centred.cwiseAbs2()) + ") / 4" + comesTo(variance)}}
                   << Part{i18n("After normalisation"),
                           {result},
                           {listed(centred) + " / √" + written(variance) + comesTo(result)}};
    exercise.addSlip(i18n("The residual connection adds x to the sublayer’s output."),
                     {update, numbers({update.mean(), varianceOf(update)}), normalisedRow(update)});
    exercise.addSlip(i18n("Divide the sum of the squares by 4, not by 3."),
                     {numbers({mean, variance * 4 / 3}), centred / std::sqrt(variance * 4 / 3)});
    exercise.addSlip(i18n("Divide by the square root of the variance."), {centred / variance});
    return exercise;
}

Drawn drawFeedForward(Dice& dice) {
    const PreciseMatrix x = dice.matrix(1, 2, -2, 3);
    const PreciseMatrix W1 = dice.matrix(2, 3, -2, 2);
    const PreciseMatrix b1 = dice.matrix(1, 3, -1, 1);
    const PreciseMatrix W2 = dice.matrix(3, 2, -2, 2);
    const PreciseMatrix b2 = dice.matrix(1, 2, -1, 1);
    const auto apply = [](const PreciseMatrix& in, const PreciseMatrix& W, const PreciseMatrix& b) {
        return fromFloat(linear(inFloat(in), inFloat(W), inFloat(b)));
    };
    const auto relu = [](const PreciseMatrix& in) {
        return fromFloat(activate(inFloat(in), Nonlinearity::Relu));
    };
    const PreciseMatrix before = apply(x, W1, b1);
    const PreciseMatrix hidden = relu(before);
    const PreciseMatrix output =
        fromFloat(feedForward(inFloat(x), inFloat(W1), inFloat(b1), inFloat(W2), inFloat(b2)));
    if (hidden.maxCoeff() == 0)
        return {};

    Exercise exercise{i18n("Compute FFN(x) = ReLU(xW_{1} + b_{1}) W_{2} + b_{2} for one token."),
                      {},
                      {{"x", "x", {x}},
                       {"W1", "W_{1}", {W1}},
                       {"b1", "b_{1}", {b1}},
                       {"W2", "W_{2}", {W2}},
                       {"b2", "b_{2}", {b2}}}};
    exercise.parts << Part{"xW_{1} + b_{1}", {before}, productWorking("u", x, W1, before, {.added = b1})}
                   << Part{i18n("The same after ReLU"),
                           {hidden},
                           {"max(0, " + listed(before) + ')' + comesTo(hidden)}}
                   << Part{"FFN(x)", {output}, productWorking("FFN(x)", hidden, W2, output, {.added = b2})};
    exercise.addSlip(i18n("Add the bias b_{1}."), {x * W1, relu(x * W1), apply(relu(x * W1), W2, b2)});
    exercise.addSlip(i18n("ReLU turns each negative number into 0."), {before, apply(before, W2, b2)});
    if (output.minCoeff() < 0)
        exercise.addSlip(i18n("ReLU sits between the two linear maps, so the output can be negative."),
                         {relu(output)});
    return exercise;
}

} // namespace attnlab::exercises
