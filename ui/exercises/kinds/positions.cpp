#include "core/math/positions.h"
#include "core/math/attention.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <cmath>
#include <numbers>

namespace attnlab::exercises {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

PreciseMatrix turned(const PreciseMatrix& pair, int degrees, int position) {
    const double speeds[]{degrees * radiansPerDegree};
    return fromFloat(rotate(inFloat(pair), speeds, position));
}

QStringList turnWorking(const PreciseMatrix& pair, int degrees, int position) {
    const double angle = position * degrees * radiansPerDegree;
    const double cos = std::cos(angle), sin = std::sin(angle);
    const PreciseMatrix result = turned(pair, degrees, position);
    return {QString("θ = %1×%2° = %3°").arg(position).arg(degrees).arg(position * degrees),
            "[cos θ, sin θ]" + comesTo(numbers({cos, sin})),
            sumOfProducts(pair, numbers({cos, -sin})) + comesTo(result(0)),
            sumOfProducts(pair, numbers({sin, cos})) + comesTo(result(1))};
}

} // namespace

Drawn drawPosition(Dice& dice) {
    constexpr int width = 4;
    const int base = dice.oneOf({100, 10000});
    const int t = dice.between(1, 20);
    const PreciseMatrix x = dice.matrix(1, width, -2, 2);
    const auto encoding = [&](SinusoidLayout layout) -> PreciseMatrix {
        return sinusoidalPositions(t + 1, width, base, layout).row(t);
    };
    const PreciseMatrix pe = encoding(SinusoidLayout::Interleaved);
    PreciseMatrix angles(1, 2), inDegrees(1, width);
    QStringList angleLines, waveLines, sumLines;
    for (int j = 0; j < width; ++j)
        sumLines << sumOf(numbers({x(j), pe(j)})) + comesTo(x(j) + pe(j));
    for (int i = 0; i < 2; ++i) {
        angles(i) = t * angularSpeed(i, width, base);
        inDegrees(2 * i) = std::sin(angles(i) * radiansPerDegree);
        inDegrees(2 * i + 1) = std::cos(angles(i) * radiansPerDegree);
        angleLines << QString("%1 / %2^{%3/4}").arg(t).arg(base).arg(2 * i) + comesTo(angles(i));
        waveLines << "sin " + written(angles(i)) + comesTo(pe(2 * i))
                  << "cos " + written(angles(i)) + comesTo(pe(2 * i + 1));
    }

    Exercise exercise{i18n("Columns 2i and 2i + 1 of a positional vector are sin θ and cos θ, where θ = t / "
                           "%1^{2i/d} radians. A token with the embedding x stands at position t = %2, and "
                           "the width is d = 4. Add its positional vector to x, with no scaling.",
                           base, t),
                      {{"position", t}, {"base", base}},
                      {{"x", "x", {x}}}};
    exercise.parts << Part{i18n("The two angles"), {angles, {}, {"i = 0", "i = 1"}}, angleLines}
                   << Part{i18n("The positional vector"), {pe}, waveLines}
                   << Part{i18n("Its sum with x"), {x + pe}, sumLines};
    const auto slip = [&](const QString& hint, const PreciseMatrix& wrong) {
        exercise.addSlip(hint, {wrong, x + wrong});
    };
    slip(i18n("The angles are in radians. Is your calculator set to degrees?"), inDegrees);
    slip(i18n("i counts pairs of columns, so a sine and its cosine share one angle."),
         encoding(SinusoidLayout::ColumnSlip));
    slip(i18n("Sines and cosines alternate: sine, cosine, sine, cosine."),
         encoding(SinusoidLayout::SinesThenCosines));
    return exercise;
}

Drawn drawRope(Dice& dice) {
    const int degrees = dice.oneOf({30, 45, 60});
    const PreciseMatrix pairs = dice.matrix(2, 2, -2, 2);
    const int keyAt = dice.between(1, 3);
    const int queryAt = keyAt + dice.between(1, 3);
    const PreciseMatrix q = pairs.row(0), k = pairs.row(1);
    const auto steps = [&](int turn) -> QList<PreciseMatrix> {
        const PreciseMatrix query = turned(q, turn, queryAt), key = turned(k, turn, keyAt);
        // From the offset alone, so that a whole score comes out whole.
        return {query, key, dotProducts<double>(turned(q, turn, queryAt - keyAt), k)};
    };
    const QList<PreciseMatrix> right = steps(degrees);

    Exercise exercise{
        i18n("Rotary positions turn a pair (x, y) into (x cos θ − y sin θ, x sin θ + y cos θ). Here "
             "θ is %1° times the position. The query q is at position %2, and the key k at "
             "position %3. Find their dot product once both are turned.",
             degrees, queryAt, keyAt),
        {{"degrees", degrees}, {"query_position", queryAt}, {"key_position", keyAt}},
        {{"q", "q", {q}}, {"k", "k", {k}}}};
    exercise.parts << Part{i18n("The turned query"), {right[0]}, turnWorking(q, degrees, queryAt)}
                   << Part{i18n("The turned key"), {right[1]}, turnWorking(k, degrees, keyAt)}
                   << Part{i18n("Their dot product"),
                           {right[2]},
                           {sumOfProducts(right[0], right[1]) + comesTo(right[2](0))}};
    exercise.addSlip(i18n("That turns the wrong way. Check the signs of the sines."), steps(-degrees));
    exercise.addSlip(i18n("The key turns too, by its own position."), {k, dotProducts<double>(right[0], k)});
    return exercise;
}

} // namespace attnlab::exercises
