#include "core/math/layers.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

namespace attnlab::exercises {

Drawn drawInduction(Dice& dice) {
    constexpr int distinct = 7;
    QStringList text;
    for (const int letter : dice.order(12).mid(0, distinct))
        text << QChar('A' + letter);
    const QStringList choices = [&] {
        QStringList sorted = text;
        sorted.sort();
        return sorted;
    }();
    const int earlier = dice.between(0, distinct - 3);
    const QString last = text[earlier], next = text[earlier + 1];
    text << last;

    Exercise exercise{i18n("A model has a previous-token head in layer 0 and an induction head in layer 1, "
                           "each with all its weight on one token. It reads “%1”, at positions 0 to %2. "
                           "What does it predict next?",
                           text.join(' '), distinct),
                      {{"text", QJsonArray::fromStringList(text)}}};
    const auto position = [](const QString& label, int value, const QString& reason) {
        return Part{.label = label,
                    .answer = {numbers({static_cast<double>(value)})},
                    .working = {reason},
                    .counts = true};
    };
    exercise.parts << position(i18n("The position that the last token reads in layer 0"), distinct - 1,
                               i18n("Every token reads the one before it."))
                   << position(i18n("The position that the last token reads in layer 1"), earlier + 1,
                               i18n("Layer 0 marked position %1 as coming after “%2”.", earlier + 1, last));
    exercise.addSlip(i18n("An induction head reads the token after the earlier match, not the match itself."),
                     {numbers({static_cast<double>(earlier)})});
    exercise.parts << choiceOf(i18n("The token that it predicts"), choices,
                               static_cast<int>(choices.indexOf(next)),
                               i18n("The induction head copies the token that it reads."));
    return exercise;
}

Drawn drawContribution(Dice& dice) {
    const int peak = dice.between(0, 3);
    const PreciseMatrix weights = dice.shares(4, 10, peak);
    const PreciseMatrix values = dice.matrix(1, 4, 1, 16) / 2;
    const PreciseMatrix added = weights.cwiseProduct(values);
    const int most = indexOfLargest(added);
    if ((added.array() > added(most) - 0.07).count() > 1)
        return {};
    const PreciseMatrix output = fromFloat(linear(inFloat(weights), inFloat(values.transpose())));
    const QStringList tokens = indexed("x", 4);
    QStringList lines;
    for (int j = 0; j < 4; ++j)
        lines << written(weights(j)) + "×" + written(values(j)) + comesTo(added(j));

    Exercise exercise{i18n("A head gives four tokens these attention weights, and each token’s value is a "
                           "single number. Does the token with the largest weight add most to the output?"),
                      {},
                      {{"weights", "α", {weights, {}, tokens}}, {"values", "v", {values, {}, tokens}}}};
    exercise.parts << Part{i18n("What each token adds"), {added, {}, tokens}, lines};
    exercise.addSlip(i18n("A token adds its weight times its value."), {weights});
    exercise.parts << Part{i18n("The output of the head"), {output}, {sumOf(added) + comesTo(output(0))}}
                   << choiceOf(i18n("The token that adds most"), tokens, most,
                               most == peak
                                   ? i18n("This time it has the largest weight too, but it need not.")
                                   : i18n("It isn’t the one with the largest weight."));
    return exercise;
}

} // namespace attnlab::exercises
