#include "core/math/attention.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/words/i18n.h"

namespace attnlab::exercises {
namespace {

PreciseMatrix wholes(std::initializer_list<Eigen::Index> row) {
    return Eigen::Map<const MatrixOf<Eigen::Index>>(row.begin(), 1, std::ssize(row)).cast<double>();
}

Part shapeOf(const QString& label, const PreciseMatrix& matrix, const QString& reason) {
    return {.label = label,
            .answer = {wholes({matrix.rows(), matrix.cols()}), {}, {i18n("Row count"), i18n("Column count")}},
            .working = {reason},
            .counts = true};
}

} // namespace

Drawn drawShapes(Dice& dice) {
    const int tokens = dice.between(3, 12);
    const int heads = dice.oneOf({2, 3, 4, 6, 8});
    const int headWidth = dice.oneOf({4, 8, 16, 32});
    const int width = heads * headWidth;
    if (tokens == heads || heads == headWidth) // One could be taken for the other, unnoticed.
        return {};
    const PreciseMatrix X = PreciseMatrix::Zero(tokens, width);
    const MultiHead<double> run = multiHeadAttention<double>(X, X, X, heads);

    Exercise exercise{
        i18n("A sentence of %1 tokens goes through self-attention of width %2, which is split evenly "
             "among %3 heads. Each token is a row. Give the shape of each matrix.",
             tokens, width, heads),
        {{"tokens", tokens}, {"width", width}, {"heads", heads}}};
    exercise.parts << shapeOf(i18n("One head’s queries"), headColumns(X, 0, heads),
                              i18n("A head has %1 / %2 = %3 of the columns.", width, heads, headWidth));
    exercise.addSlip(i18n("Each head has only its share of the width."), {wholes({tokens, width})});
    exercise.parts << shapeOf(i18n("One head’s attention weights"), run.heads[0].weights,
                              i18n("Every token’s query meets every token’s key."));
    exercise.addSlip(i18n("There is a weight for each pair of tokens, whatever the width."),
                     {wholes({tokens, headWidth})});
    exercise.parts << shapeOf(i18n("One head’s output"), run.heads[0].output,
                              i18n("Each token gets a blend of that head’s values."))
                   << shapeOf(
                          i18n("The concatenated output"), run.joined,
                          i18n("The heads stand side by side: %1×%2 = %3 columns.", heads, headWidth, width));
    exercise.addSlip(i18n("The heads are joined side by side, not one under another."),
                     {wholes({tokens * heads, headWidth})});
    return exercise;
}

Drawn drawParameters(Dice& dice) {
    const int heads = dice.oneOf({2, 4});
    const int d = 4 * dice.between(1, 5);
    const int hidden = d * dice.between(2, 4);
    const int layers = dice.between(2, 6);
    const int inAttention = 4 * (d * d + d);
    const int inNetwork = d * hidden + hidden + hidden * d + d;
    const int inNorms = 2 * 2 * d;
    const auto stepsWith = [&](int attending, int computing) -> QList<PreciseMatrix> {
        return {wholes({attending}), wholes({computing}), wholes({inNorms}),
                wholes({layers * (attending + computing + inNorms)})};
    };

    Exercise exercise{
        i18n("An encoder has %1 blocks of width %2. In each, self-attention has %3 heads that share the "
             "width, "
             "and the maps W^{Q}, W^{K}, W^{V} and W^{O}. The feed-forward network has a hidden layer of "
             "width "
             "%4. Every linear map has a bias, and both layer normalisations have γ and β. Count the "
             "parameters, without the embeddings.",
             layers, d, heads, hidden),
        {{"layers", layers}, {"width", d}, {"heads", heads}, {"hidden", hidden}}};
    exercise.parts
        << countOf(i18n("In one self-attention"), inAttention, QString("4×(%1×%1 + %1)").arg(d))
        << countOf(i18n("In one feed-forward network"), inNetwork,
                   QString("(%1×%2 + %2) + (%2×%1 + %1)").arg(d).arg(hidden))
        << countOf(i18n("In one block’s two normalisations"), inNorms, QString("2×(%1 + %1)").arg(d))
        << countOf(i18n("In the whole encoder"), layers * (inAttention + inNetwork + inNorms),
                   QString("%1×(%2 + %3 + %4)").arg(layers).arg(inAttention).arg(inNetwork).arg(inNorms));
    const auto slip = [&](const QString& hint, const QList<PreciseMatrix>& steps) {
        for (qsizetype i = 0; i < steps.size(); ++i)
            if (steps[i] != exercise.parts[i].answer.values)
                exercise.parts[i].slips.append({steps[i], hint});
    };
    slip(i18n("Each linear map also has a bias for every output."), stepsWith(4 * d * d, 2 * d * hidden));
    slip(i18n("The heads share the same four maps, so more heads add no parameters."),
         stepsWith(heads * inAttention, inNetwork));
    return exercise;
}

Drawn drawCache(Dice& dice) {
    const int layers = dice.between(2, 6);
    const int heads = dice.between(2, 4);
    const int headWidth = dice.oneOf({4, 8, 10, 16});
    const int tokens = dice.between(5, 20);
    const int width = heads * headWidth;
    Exercise exercise{
        i18n("A decoder has %1 layers. Each has %2 self-attention heads, and each head is %3 wide. "
             "%4 tokens have gone through it. How many numbers does its self-attention’s KV cache hold?",
             layers, heads, headWidth, tokens),
        {{"layers", layers}, {"heads", heads}, {"head_width", headWidth}, {"tokens", tokens}}};
    exercise.parts << countOf(i18n("For one token in one layer"), 2 * width,
                              QString("2×%1×%2").arg(heads).arg(headWidth))
                   << countOf(i18n("In the whole cache"), 2 * width * layers * tokens,
                              QString("%1×%2×%3").arg(2 * width).arg(layers).arg(tokens));
    for (const int vectors : {1, 3})
        exercise.addSlip(i18n("The cache keeps a key and a value for each head, and no query."),
                         {wholes({vectors * width}), wholes({vectors * width * layers * tokens})});
    exercise.addSlip(i18n("Each layer has keys and values of its own."), {wholes({2 * width * tokens})});
    return exercise;
}

} // namespace attnlab::exercises
