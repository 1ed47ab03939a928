#include "core/math/layers.h"
#include "core/model/language/sampling.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <algorithm>
#include <cmath>

namespace attnlab::exercises {

Drawn drawTopP(Dice& dice) {
    constexpr int count = 5;
    PreciseMatrix shares = dice.shares(count, 20, 0);
    std::sort(shares.data(), shares.data() + count, std::greater());
    // Both fall between the sums of twentieths, so that rounding decides nothing.
    const double p = dice.oneOf({0.62, 0.72, 0.78, 0.88});
    const double number = dice.between(1, 19) / 20.0;
    const std::vector<Chance> chances = chancesOf(inFloat(shares).array().log(), {.topP = p});
    const auto kept = static_cast<int>(chances.size());
    const int drawn = landsOn(chances, number);
    const double* const end = shares.data() + std::min(kept + 1, count);
    const bool tied = std::adjacent_find<const double*>(shares.data(), end) != end;
    if (tied || kept < 2 || kept == count ||
        landsOn(chances, number - 0.02) != landsOn(chances, number + 0.02))
        return {};
    PreciseMatrix stretched = PreciseMatrix::Zero(1, count), cut = stretched;
    for (const Chance& chance : chances)
        stretched(chance.id) = chance.probability;
    stretched = fromFloat(inFloat(stretched));
    cut.leftCols(kept) = shares.leftCols(kept);
    const QStringList tokens{"A", "B", "C", "D", "E"};

    Exercise exercise{
        i18n("A language model gives five tokens these probabilities. It samples with top-p = %1. The kept "
             "tokens are laid "
             "end to end from 0 to 1, likeliest first, and the random number is %2. Which token is drawn?",
             written(p), written(number)),
        {{"top_p", p}, {"number", number}},
        {{"probabilities", {}, {shares, {}, tokens}}}};
    exercise.parts << countOf(i18n("How many tokens are kept"), kept, {});
    exercise.parts[0].working =
        QStringList{i18n("%1 is the first sum that reaches %2.",
                         sumOf(shares.leftCols(kept)) + comesTo(cut.sum()), written(p))};
    exercise.parts << Part{i18n("The probabilities after the cut, with 0 for a dropped token"),
                           {stretched, {}, tokens},
                           {listed(cut) + " / " + written(cut.sum()) + comesTo(stretched)}};
    exercise.addSlip(i18n("Divide the kept probabilities by their sum, so that they sum to 1 again."), {cut});
    exercise.parts << choiceOf(i18n("The token that is drawn"), tokens, chances[drawn].id,
                               i18n("Its piece runs from %1 to %2.", written(stretched.leftCols(drawn).sum()),
                                    written(stretched.leftCols(drawn + 1).sum())));
    return exercise;
}

Drawn drawRmsNorm(Dice& dice) {
    const PreciseMatrix x = dice.matrix(1, 4, -3, 5);
    const PreciseMatrix gain = dice.matrix(1, 4, 1, 4) / 2;
    const double meanSquare = x.squaredNorm() / 4, root = std::sqrt(meanSquare);
    const PreciseMatrix centred = x.array() - x.mean();
    const double variance = centred.squaredNorm() / 4;
    if (std::abs(x.mean()) < 0.7 || variance < 1)
        return {};
    const PreciseMatrix result = fromFloat(rmsNorm(inFloat(x), inFloat(gain), 0));

    Exercise exercise{i18n("RMSNorm divides a vector x by its root mean square, and multiplies each number "
                           "by a learned gain γ. "
                           "Find its output. Leave out ε."),
                      {},
                      {{"x", "x", {x}}, {"gain", "γ", {gain}}}};
    exercise.parts << Part{i18n("The mean of the squares"),
                           {numbers({meanSquare})},
                           {'(' + sumOf(x.array().square()) + ") / 4" + comesTo(meanSquare)}}
                   << Part{i18n("The root mean square"),
                           {numbers({root})},
                           {"√" + written(meanSquare) + comesTo(root)}}
                   << Part{i18n("The output"),
                           {result},
                           {listed(x.cwiseProduct(gain)) + " / " + written(root) + comesTo(result)}};
    exercise.addSlip(i18n("RMSNorm doesn’t subtract the mean; layer normalisation does."),
                     {numbers({variance}), numbers({std::sqrt(variance)}),
                      centred.cwiseProduct(gain) / std::sqrt(variance)});
    exercise.addSlip(i18n("Take the mean of the squares, not their sum."),
                     {numbers({4 * meanSquare}), numbers({2 * root}), result / 2});
    return exercise;
}

} // namespace attnlab::exercises
