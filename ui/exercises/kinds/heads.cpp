#include "core/math/attention.h"
#include "core/trace/analysis.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

namespace attnlab::exercises {
namespace {

QStringList headNames(int count) {
    QStringList names;
    for (int head = 0; head < count; ++head)
        names << i18n("Head %1", head);
    return names;
}

/// The scores and the weights, with a row for each head, and the joined output.
QList<PreciseMatrix> twoHeadSteps(const PreciseMatrix& q, const PreciseMatrix& K, const PreciseMatrix& V) {
    const MultiHead<double> result = multiHeadAttention<double>(q, K, V, 2);
    PreciseMatrix scores(2, K.rows()), weights(2, K.rows());
    for (int head = 0; head < 2; ++head) {
        scores.row(head) = result.heads[head].scores;
        weights.row(head) = result.heads[head].weights;
    }
    return {scores, weights, result.joined};
}

struct Habit {
    const char* name;
    const char* question;
    double HeadStatistics::*measure;
    int (*keyOf)(int query); ///< −1 if the query has none.
};

constexpr Habit habits[]{
    {"previous",
     I18N_NOOP("Which head attends most to the previous token? Average over the queries that have one."),
     &HeadStatistics::previousToken, [](int query) { return query - 1; }},
    {"self",
     I18N_NOOP("In which head do the tokens attend most to themselves? Average over all four queries."),
     &HeadStatistics::self, [](int query) { return query; }},
    {"first", I18N_NOOP("Which head attends most to the first token? Average over all four queries."),
     &HeadStatistics::firstToken, [](int) { return 0; }},
};

QString meanWorking(const PreciseMatrix& weights, const Habit& habit) {
    QStringList terms;
    for (int query = 0; query < weights.rows(); ++query)
        if (habit.keyOf(query) >= 0)
            terms << written(weights(query, habit.keyOf(query)));
    return '(' + terms.join(" + ") + ") / " + asText(terms.size());
}

} // namespace

Drawn drawTwoHeads(Dice& dice) {
    const PreciseMatrix q = dice.matrix(1, 4, -1, 2);
    const PreciseMatrix K = dice.matrix(2, 4, -1, 2);
    const PreciseMatrix V = dice.matrix(2, 4, -1, 3);
    const QList<PreciseMatrix> steps = twoHeadSteps(q, K, V);
    const PreciseMatrix &scores = steps[0], &weights = steps[1], &joined = steps[2];
    if (!suitsSoftmax(scores) || !areFarApart(weights.row(0), weights.row(1)))
        return {};
    QStringList scoreLines, outputLines;
    for (int i = 0; i < 4; ++i) {
        const int head = i / 2;
        scoreLines << '(' + sumOfProducts(headColumns(q, head, 2), headColumns(K, head, 2).row(i % 2)) +
                          ") / √2" + comesTo(scores(i));
        outputLines << sumOfProducts(weights.row(head), V.col(i)) + comesTo(joined(i));
    }

    Exercise exercise{
        i18n("One query attends to two tokens, with two heads. Head 0 has columns 0 and 1 of q, K "
             "and V, and head 1 has columns 2 and 3. Find the heads’ concatenated output, before "
             "W^{O}."),
        {{"heads", 2}},
        {{"q", "q", {q}}, {"K", "K", {K}}, {"V", "V", {V}}}};
    exercise.parts << Part{i18n("Each head’s scaled scores"),
                           {scores, headNames(2), indexed("k", 2)},
                           scoreLines}
                   << Part{i18n("The attention weights"),
                           {weights, headNames(2), indexed("k", 2)},
                           softmaxWorking(scores)}
                   << Part{i18n("The concatenated output"), {joined}, outputLines};
    exercise.addSlip(i18n("Scale by the root of one head’s width, not of the whole width."),
                     twoHeadSteps(q * attentionScale(2), K, V));
    exercise.addSlip(i18n("Divide each dot product by the square root of the keys’ width."),
                     twoHeadSteps(q / attentionScale(2), K, V));
    return exercise;
}

Drawn drawWhichHead(Dice& dice) {
    const Habit& asked = habits[dice.between(0, 2)];
    const QList<int> habitOf = dice.order(3);
    const QStringList names = headNames(3);
    Exercise exercise{i18n("A_{0}, A_{1} and A_{2} are the attention weights of heads 0, 1 and 2, with a row "
                           "for each query. %1",
                           i18n(asked.question)),
                      {{"habit", asked.name}}};
    PreciseMatrix means(1, 3), meansOfTransposes(1, 3);
    QStringList lines;
    for (int head = 0; head < 3; ++head) {
        PreciseMatrix weights(4, 4);
        for (int query = 0; query < 4; ++query)
            weights.row(query) = dice.shares(4, 10, std::max(0, habits[habitOf[head]].keyOf(query)));
        exercise.givens.append({"head" + asText(head), indexed("A", 3)[head], {weights}});
        const auto meanOf = [&](const PreciseMatrix& map) {
            return fromFloat(inFloat(numbers({headStatistics(inFloat(map)).*asked.measure})))(0);
        };
        means(head) = meanOf(weights);
        meansOfTransposes(head) = meanOf(weights.transpose());
        lines << meanWorking(weights, asked) + comesTo(means(head));
    }
    if ((means.array() > means.maxCoeff() - 0.07).count() > 1)
        return {};
    exercise.parts << Part{i18n("Each head’s mean weight there"), {means, {}, names}, lines};
    if (asked.measure != &HeadStatistics::self)
        exercise.addSlip(i18n("A row belongs to a query, and a column to a key."), {meansOfTransposes});
    exercise.parts << choiceOf(i18n("The head that does it most"), names, indexOfLargest(means),
                               i18n("Its mean is the largest."));
    return exercise;
}

} // namespace attnlab::exercises
