#include "core/math/attention.h"
#include "core/math/layers.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/words/i18n.h"

namespace attnlab::exercises {
namespace {

struct AttentionWords {
    QString scores;
    QString output;
    QString outputSymbol;
    QStringList queries;
    QStringList keys;
};

/// Adds the scores, the weights and the output as steps. Keys are 4 wide, so that their root is whole.
Drawn withAttentionSteps(Exercise exercise, const PreciseMatrix& Q, const PreciseMatrix& K,
                         const PreciseMatrix& V, const AttentionWords& words) {
    const auto [scores, weights, output] = attention<double>(Q, K, V);
    if (!suitsSoftmax(scores))
        return {};
    exercise.parts << Part{words.scores,
                           {scores, words.queries, words.keys},
                           productWorking("s", Q, K.transpose(), scores, {.divisor = "√4"})}
                   << Part{i18n("The attention weights"),
                           {weights, words.queries, words.keys},
                           softmaxWorking(scores)}
                   << Part{words.output,
                           {output, words.queries},
                           productWorking(words.outputSymbol, weights, V, output)};
    const auto slipInScores = [&](const QString& hint, const PreciseMatrix& wrong) {
        const PreciseMatrix wrongWeights = softmax<double>(wrong);
        exercise.addSlip(hint, {wrong, wrongWeights, blend<double>(wrongWeights, V)});
    };
    slipInScores(i18n("Divide each dot product by the square root of the keys’ width."), scores * 2);
    slipInScores(i18n("Divide by the square root of the keys’ width, not by the width."), scores / 2);
    if (Q.rows() > 1) {
        const PreciseMatrix byColumns = softmax<double>(scores.transpose()).transpose();
        exercise.addSlip(i18n("Softmax runs along each row, not down each column."),
                         {byColumns, blend<double>(byColumns, V)});
    }
    exercise.addSlip(i18n("Blend with the weights, not with the scores."), {blend<double>(scores, V)});
    return exercise;
}

} // namespace

Drawn drawContext(Dice& dice) {
    const PreciseMatrix query = dice.matrix(1, 4, -1, 2);
    const PreciseMatrix states = dice.matrix(3, 4, -1, 2);
    return withAttentionSteps(
        {i18n("A decoder attends to three encoder states with the query q. The states are both the keys and "
              "the values, and a score is a scaled dot product. Find the context vector."),
         {},
         {{"q", "q", {query}}, {"states", {}, {states, indexed("h", 3)}}}},
        query, states, states,
        {i18n("The scores q·h_{j} / √4"), i18n("The context vector c"), "c", {}, indexed("h", 3)});
}

Drawn drawAttention(Dice& dice) {
    const PreciseMatrix Q = dice.matrix(2, 4, -1, 2);
    const PreciseMatrix K = dice.matrix(3, 4, -1, 2);
    const PreciseMatrix V = dice.matrix(3, 2, -2, 3);
    return withAttentionSteps(
        {i18n("Compute softmax(QK^{T} / √d_{k}) V for these two queries, three keys and three values. There "
              "is one head, and no mask."),
         {},
         {{"Q", "Q", {Q}}, {"K", "K", {K}}, {"V", "V", {V}}}},
        Q, K, V,
        {i18n("The scores QK^{T} / √d_{k}"), i18n("The output Z"), "z", indexed("q", 2), indexed("k", 3)});
}

Drawn drawProjections(Dice& dice) {
    const PreciseMatrix X = dice.matrix(2, 3, -1, 2);
    const PreciseMatrix Wq = dice.matrix(3, 2, -1, 1);
    const PreciseMatrix Wk = dice.matrix(3, 2, -1, 1);
    const PreciseMatrix Q = fromFloat(linear(inFloat(X), inFloat(Wq)));
    const PreciseMatrix K = fromFloat(linear(inFloat(X), inFloat(Wk)));
    const PreciseMatrix products = dotProducts<double>(Q, K);
    Exercise exercise{i18n("X has a row for each of two tokens. Make their queries and keys, then take the "
                           "dot product of every query with every key, without scaling."),
                      {},
                      {{"X", "X", {X}}, {"Wq", "W^{Q}", {Wq}}, {"Wk", "W^{K}", {Wk}}}};
    exercise.parts << Part{i18n("The queries Q"), {Q}, productWorking("Q", X, Wq, Q)}
                   << Part{i18n("The keys K"), {K}, productWorking("K", X, Wk, K)}
                   << Part{i18n("The dot products"),
                           {products, indexed("q", 2), indexed("k", 2)},
                           productWorking("(QK^{T})", Q, K.transpose(), products)};
    exercise.addSlip(i18n("Keys have a matrix of their own, W^{K}."), {Q, dotProducts<double>(Q, Q)});
    exercise.addSlip(i18n("A row belongs to a query, and a column to a key."), {products.transpose()});
    exercise.addSlip(i18n("Multiply Q by K^{T}, not by K: each query meets a row of K."), {Q * K});
    return exercise;
}

} // namespace attnlab::exercises
