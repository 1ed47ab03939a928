#include "core/math/attention.h"
#include "core/model/picture.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/words/i18n.h"

namespace attnlab::exercises {

Drawn drawPatches(Dice& dice) {
    const int side = dice.oneOf({4, 8, 14, 16});
    const int width = side * dice.between(3, 14);
    const int height = side * dice.between(3, 14);
    const PictureInput input{.width = width, .height = height, .patch = side};
    const int patches = input.rows() * input.columns(), tokens = patches + 1;
    Exercise exercise{
        i18n("A Vision Transformer cuts a colour picture of %1 × %2 pixels into patches of %3 × %3, and "
             "adds a class token. A pixel has three numbers. How many scores does one head compute?",
             width, height, side),
        {{"width", width}, {"height", height}, {"patch", side}}};
    exercise.parts << countOf(i18n("Numbers in one patch"), side * side * input.channels,
                              QString("%1×%1×3").arg(side));
    exercise.addSlip(i18n("Each pixel has a red, a green and a blue number."),
                     {numbers({1.0 * side * side})});
    exercise.parts << countOf(i18n("Tokens"), tokens,
                              QString("(%1 / %3)×(%2 / %3) + 1").arg(width).arg(height).arg(side))
                   << countOf(i18n("Scores in one head"), tokens * tokens, QString("%1×%1").arg(tokens));
    exercise.addSlip(i18n("The class token is a token too."),
                     {numbers({1.0 * patches}), numbers({1.0 * patches * patches})});
    return exercise;
}

Drawn drawPatchEmbedding(Dice& dice) {
    constexpr Eigen::Index side = 2;
    const PreciseMatrix picture = dice.matrix(2 * side, 2 * side, 0, 3);
    const PreciseMatrix W = dice.matrix(side * side, 2, -1, 2);
    const PreciseMatrix positions = dice.matrix(4, 2, -2, 2);
    const int patch = dice.between(1, 2);
    const auto pixelsOf = [&](int index) -> PreciseMatrix {
        return picture.block(index / 2 * side, index % 2 * side, side, side)
            .reshaped<Eigen::RowMajor>()
            .transpose();
    };
    const auto stepsFrom = [&](const PreciseMatrix& pixels) -> QList<PreciseMatrix> {
        const PreciseMatrix embedding = blend<double>(pixels, W);
        return {pixels, embedding, embedding + positions.row(patch)};
    };
    const QList<PreciseMatrix> steps = stepsFrom(pixelsOf(patch));
    Exercise exercise{
        i18n("This grey picture is cut into four patches of 2 × 2, numbered row by row from 0. A patch’s "
             "pixels, row by "
             "row, are multiplied by W, and its position’s vector is added. Find the vector of patch %1.",
             patch),
        {{"patch", patch}},
        {{"picture", {}, {picture}}, {"W", "W", {W}}, {"positions", {}, {positions, indexed("p", 4)}}}};
    exercise.parts << Part{i18n("The patch’s pixels x"),
                           {steps[0]},
                           {patch == 1 ? i18n("Patch 1 is at the top right.")
                                       : i18n("Patch 2 is at the bottom left.")}}
                   << Part{i18n("Its embedding xW"), {steps[1]}, productWorking("e", steps[0], W, steps[1])}
                   << Part{i18n("With its position"),
                           {steps[2]},
                           {listed(steps[1]) + " + " + listed(positions.row(patch)) + comesTo(steps[2])}};
    exercise.addSlip(i18n("Patches are numbered along the top row first."), stepsFrom(pixelsOf(3 - patch)));
    exercise.addSlip(i18n("A patch is a square, not a row of the picture."), stepsFrom(picture.row(patch)));
    return exercise;
}

} // namespace attnlab::exercises
