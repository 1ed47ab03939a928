#include "core/math/layers.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

namespace attnlab::exercises {
namespace {

PreciseMatrix tanhOf(const PreciseMatrix& values) {
    return fromFloat(activate(inFloat(values), Nonlinearity::Tanh));
}

} // namespace

Drawn drawRnn(Dice& dice) {
    const PreciseMatrix X = dice.matrix(2, 2, -1, 2);
    const PreciseMatrix W = dice.matrix(2, 2, -2, 2) / 2;
    const PreciseMatrix U = dice.matrix(2, 2, -1, 1);
    const PreciseMatrix read = fromFloat(linear(inFloat(X), inFloat(W)));
    const auto withState = [&](const PreciseMatrix& h) {
        return fromFloat(linear(inFloat(h), inFloat(U), inFloat(read.row(1))));
    };
    const PreciseMatrix first = tanhOf(read.row(0));
    const PreciseMatrix sum = withState(first);
    const PreciseMatrix second = tanhOf(sum);
    if (read.cwiseAbs().maxCoeff() > 2)
        return {};

    Exercise exercise{
        i18n("An RNN encoder’s state starts at zero. At each word x, the state h becomes "
             "tanh(xW + hU). Find the state that it hands to the decoder after x_{0} and x_{1}."),
        {},
        {{"x0", "x_{0}", {X.row(0)}}, {"x1", "x_{1}", {X.row(1)}}, {"W", "W", {W}}, {"U", "U", {U}}}};
    exercise.parts << Part{i18n("The state h_{0} after the first word"),
                           {first},
                           productWorking("(x_{0}W)", X.row(0), W, read.row(0))
                               << "tanh " + listed(read.row(0)) + comesTo(first)}
                   << Part{"x_{1}W + h_{0}U",
                           {sum},
                           productWorking("(x_{1}W)", X.row(1), W, read.row(1)) +
                               productWorking("(x_{1}W + h_{0}U)", first, U, sum, {.added = read.row(1)})}
                   << Part{i18n("The state h_{1} after the second word"),
                           {second},
                           {"tanh " + listed(sum) + comesTo(second)}};
    const PreciseMatrix unsquashed = withState(read.row(0));
    exercise.addSlip(i18n("Every state goes through tanh."), {read.row(0), unsquashed, unsquashed});
    exercise.addSlip(i18n("The second step also reads the first state, through U."),
                     {read.row(1), tanhOf(read.row(1))});
    return exercise;
}

Drawn drawGreedy(Dice& dice) {
    const bool chinese = language() == Language::Chinese;
    const QStringList firsts = chinese ? QStringList{"我们", "他们"} : QStringList{"we", "they"};
    const QStringList seconds = chinese ? QStringList{"走", "等", "唱"} : QStringList{"go", "wait", "sing"};
    const int start = dice.between(0, 1);
    PreciseMatrix first(1, 2), second(2, 3);
    const int twentieths = dice.between(11, 12);
    first(start) = twentieths / 20.0;
    first(1 - start) = (20 - twentieths) / 20.0;
    second.row(start) = dice.shares(3, 10, dice.between(0, 2));
    // The less likely start has a clear favourite after it, or greedy search would nearly always win.
    const int favourite = dice.between(7, 8);
    const QList<int> places = dice.order(3);
    second(1 - start, places[0]) = favourite / 10.0;
    second(1 - start, places[1]) = (9 - favourite) / 10.0;
    second(1 - start, places[2]) = 0.1;
    const PreciseMatrix paths = first.row(0).asDiagonal() * second;
    const int next = indexOfLargest(second.row(start));
    const int best = indexOfLargest(paths);
    const int greedy = 3 * start + next;
    if ((paths.array() > paths(best) - 0.0177).count() > 1)
        return {};
    QStringList sentences, products;
    for (int i = 0; i < 6; ++i) {
        sentences << firsts[i / 3] + (chinese ? "" : " ") + seconds[i % 3];
        products << written(first(i / 3)) + "×" + written(second(i)) + comesTo(paths(i));
    }

    Exercise exercise{
        i18n("A decoder writes a sentence of two words. The first table has the probabilities of its first "
             "word. Each row of the second has those of the next word, after that first word. Does greedy "
             "search find the likeliest sentence?"),
        {{"first_words", QJsonArray::fromStringList(firsts)},
         {"second_words", QJsonArray::fromStringList(seconds)}},
        {{"first", {}, {first, {}, firsts}}, {"second", {}, {second, firsts, seconds}}}};
    exercise.parts << choiceOf(
                          i18n("The sentence that greedy search writes"), sentences, greedy,
                          i18n("It takes the likeliest first word, “%1”, then the likeliest after it, “%2”.",
                               firsts[start], seconds[next]))
                   << Part{i18n("The probability of each sentence"), {paths, firsts, seconds}, products};
    exercise.addSlip(i18n("Multiply the two words’ probabilities; don’t add them."),
                     {second.colwise() + first.row(0).transpose()});
    exercise.parts << choiceOf(i18n("The likeliest sentence"), sentences, best,
                               best == greedy
                                   ? i18n("Greedy search finds it this time, but need not.")
                                   : i18n("Greedy search misses it, as its first word is less likely."));
    return exercise;
}

} // namespace attnlab::exercises
