#include "core/math/cost/sizes.h"
#include "core/math/cost/tiles.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

namespace attnlab::exercises {

Drawn drawSharedCache(Dice& dice) {
    const int layers = dice.between(2, 8);
    const int keyHeads = dice.oneOf({1, 2, 4});
    const int group = dice.oneOf({2, 3, 4, 8});
    const int headWidth = dice.oneOf({8, 16, 32});
    const int tokens = 10 * dice.between(1, 10);
    const int heads = keyHeads * group;
    const auto perToken = static_cast<int>(CacheShape{layers, keyHeads, headWidth}.numbers(1));
    const auto bytes = static_cast<int>(CacheShape{layers, keyHeads, headWidth}.bytes(tokens));
    Exercise exercise{i18n("A decoder has %1 layers, each with %2 heads that are %3 wide. Every %4 heads "
                           "share one key and one "
                           "value. A number takes 2 bytes. How large is the KV cache after %5 tokens?",
                           layers, heads, headWidth, group, tokens),
                      {{"layers", layers},
                       {"heads", heads},
                       {"head_width", headWidth},
                       {"group", group},
                       {"tokens", tokens}}};
    exercise.parts << countOf(i18n("Key heads in one layer"), keyHeads,
                              QString("%1 / %2").arg(heads).arg(group))
                   << countOf(i18n("Numbers for one token, in all layers"), perToken,
                              QString("%1×%2×2×%3").arg(layers).arg(keyHeads).arg(headWidth))
                   << countOf(i18n("Bytes in the whole cache"), bytes,
                              QString("%1×%2×2").arg(perToken).arg(tokens));
    exercise.addSlip(i18n("A shared key or value is kept only once."),
                     {numbers({1.0 * perToken * group}), numbers({1.0 * bytes * group})});
    exercise.addSlip(i18n("The cache keeps a value as well as a key."),
                     {numbers({perToken / 2.0}), numbers({bytes / 2.0})});
    return exercise;
}

Drawn drawWindow(Dice& dice) {
    const int tokens = dice.between(8, 20);
    const int window = dice.between(3, 6);
    const int layers = dice.between(2, 6);
    const auto all = static_cast<int>(causalMask(tokens, tokens).count());
    const auto kept = static_cast<int>(slidingWindowMask(tokens, window).count());
    Exercise exercise{
        i18n("A decoder reads %1 tokens. With a sliding window, each query sees only the last %2 keys, "
             "its own included. Count one head’s unmasked scores. Then, in a long text, how many tokens "
             "can reach one output through %3 such layers, its own included?",
             tokens, window, layers),
        {{"tokens", tokens}, {"window", window}, {"layers", layers}}};
    exercise.parts << countOf(i18n("Scores with the causal mask alone"), all,
                              QString("1 + 2 + … + %1").arg(tokens))
                   << countOf(i18n("Scores with the window"), kept,
                              QString("(1 + … + %1) + %2×%1").arg(window).arg(tokens - window));
    exercise.addSlip(i18n("The first queries have fewer keys than the window holds."),
                     {numbers({1.0 * tokens * window})});
    exercise.parts << countOf(i18n("Tokens that reach one output"), windowReach(window, layers),
                              QString("1 + %1×(%2 − 1)").arg(layers).arg(window));
    exercise.addSlip(i18n("A window includes the token itself, so each layer adds one less than its size."),
                     {numbers({1.0 * layers * window})});
    return exercise;
}

Drawn drawRunningSoftmax(Dice& dice) {
    const PreciseMatrix scores = dice.matrix(1, 4, -2, 6) / 2;
    const PreciseMatrix values = dice.matrix(1, 4, -2, 3);
    const std::vector<FoldedTile> tiles = foldTiles(scores, values.transpose(), 2);
    const FoldedTile &first = tiles[0], &second = tiles[1];
    if (second.shrink == 1 || second.shrink < 0.2)
        return {};
    const QStringList carried{i18n("sum"), i18n("blend of values")};
    const auto powersLine = [&](const FoldedTile& tile) {
        return "m = " + written(tile.largest) + ", e^{s − m}" + comesTo(tile.powers);
    };
    Exercise exercise{
        i18n("FlashAttention meets one query’s scores s and values v in two tiles of two keys. It keeps the "
             "maximum m "
             "so far, the sum of e^{s − m}, and the blend: the sum of e^{s − m}×v. Find the query’s output."),
        {},
        {{"scores", "s", {scores}}, {"values", "v", {values}}}};
    exercise.parts << Part{i18n("After the first tile"),
                           {numbers({first.sum, first.blend(0)}), {}, carried},
                           {powersLine(first), sumOf(first.powers) + comesTo(first.sum),
                            sumOfProducts(first.powers, values.leftCols(2)) + comesTo(first.blend(0))}}
                   << Part{i18n("The factor that corrects them for the new maximum"),
                           {numbers({second.shrink})},
                           {"e^{" + written(first.largest - second.largest) + '}' + comesTo(second.shrink)}}
                   << Part{i18n("After the second tile"),
                           {numbers({second.sum, second.blend(0)}), {}, carried},
                           {powersLine(second),
                            sumOfProducts(numbers({first.sum}), numbers({second.shrink})) + " + " +
                                sumOf(second.powers) + comesTo(second.sum),
                            sumOfProducts(numbers({first.blend(0), second.powers(0), second.powers(1)}),
                                          numbers({second.shrink, values(2), values(3)})) +
                                comesTo(second.blend(0))}}
                   << Part{i18n("The output"),
                           {second.output()},
                           {written(second.blend(0)) + " / " + written(second.sum) +
                            comesTo(second.output()(0))}};
    const double sum = first.sum + second.powers.sum();
    const double blend = first.blend(0) + second.powers.cwiseProduct(values.rightCols(2)).sum();
    exercise.addSlip(i18n("Multiply the old sum and the old blend by the factor before you add to them."),
                     {numbers({sum, blend}), numbers({blend / sum})});
    return exercise;
}

} // namespace attnlab::exercises
