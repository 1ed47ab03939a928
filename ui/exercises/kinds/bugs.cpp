#include "core/math/attention.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

namespace attnlab::exercises {
namespace {

enum class NumberBug { None, LastColumn, Unscaled, ByWidth, NoExponent, NoSum, FromScores, PlainMean };

/// The products, the scores, the weights and the output. Each is right for what comes before, but the bug's.
QList<PreciseMatrix> printout(const PreciseMatrix& q, const PreciseMatrix& K, const PreciseMatrix& V,
                              NumberBug bug) {
    using enum NumberBug;
    const Eigen::Index used = K.cols() - (bug == LastColumn ? 1 : 0);
    const PreciseMatrix products = dotProducts<double>(q.leftCols(used), K.leftCols(used));
    const double scale = attentionScale(K.cols());
    const PreciseMatrix scores = products * (bug == Unscaled ? 1 : bug == ByWidth ? scale * scale : scale);
    PreciseMatrix weights = softmax<double>(scores);
    if (bug == NoExponent)
        weights = scores / scores.sum();
    if (bug == NoSum)
        weights = (scores.array() - scores.maxCoeff()).exp();
    const PreciseMatrix even = PreciseMatrix::Constant(1, K.rows(), 1.0 / static_cast<double>(K.rows()));
    return {products, scores, weights,
            blend<double>(bug == FromScores  ? scores
                          : bug == PlainMean ? even
                                             : weights,
                          V)};
}

struct WrongStep {
    NumberBug bug;
    int step;
    const char* reason;
};

constexpr WrongStep wrongSteps[]{
    {NumberBug::LastColumn, 0, I18N_NOOP("The dot products leave out the last column.")},
    {NumberBug::Unscaled, 1, I18N_NOOP("The products were not divided by √4 = 2.")},
    {NumberBug::ByWidth, 1, I18N_NOOP("The products were divided by 4, not by √4 = 2.")},
    {NumberBug::NoExponent, 2, I18N_NOOP("The scores were divided by their sum, with no powers of e.")},
    {NumberBug::NoSum, 2, I18N_NOOP("The powers of e were divided by the largest, not by their sum.")},
    {NumberBug::FromScores, 3, I18N_NOOP("The values were blended with the scores, not with the weights.")},
    {NumberBug::PlainMean, 3, I18N_NOOP("The values were simply averaged, without the weights.")},
};

struct WrongLine {
    int line;
    const char* code; ///< DK and ROOT stand for the keys' width and its root.
    const char* reason;
};

constexpr const char* rightLines[]{
    "Q, K, V = X @ Wq, X @ Wk, X @ Wv",
    "scores = Q @ K.T",
    "scores = scores / ROOT",
    "row, column = np.indices(scores.shape)",
    "future = column > row",
    "scores[future] = -np.inf",
    "powers = np.exp(scores)",
    "weights = powers / powers.sum(axis=1, keepdims=True)",
    "output = weights @ V",
};

constexpr WrongLine wrongLines[]{
    {0, "Q, K, V = X @ Wq, X @ Wq, X @ Wv", I18N_NOOP("Keys have a matrix of their own, W^{K}.")},
    {1, "scores = K @ Q.T", I18N_NOOP("A row belongs to a query, and a column to a key.")},
    {1, "scores = Q @ V.T", I18N_NOOP("Queries are compared with keys, not with values.")},
    {2, "scores = scores / DK", I18N_NOOP("Divide by the square root of the keys’ width, not by the width.")},
    {2, "scores = scores * ROOT",
     I18N_NOOP("Divide each dot product by the square root of the keys’ width.")},
    {4, "future = column >= row", I18N_NOOP("A token may see itself.")},
    {4, "future = column < row", I18N_NOOP("That hides the earlier tokens, and shows the later ones.")},
    {5, "scores[future] = 0", I18N_NOOP("A hidden score is −∞, not 0, since e^{0} is 1.")},
    {6, "powers = np.exp(np.abs(scores))",
     I18N_NOOP("A score keeps its sign: a low one must get a small weight.")},
    {7, "weights = powers / powers.sum(axis=0, keepdims=True)",
     I18N_NOOP("Softmax runs along each row, not down each column.")},
    {8, "output = weights @ K", I18N_NOOP("The weights blend the values, not the keys.")},
    {8, "output = powers @ V", I18N_NOOP("The values are blended with weights that sum to 1.")},
};

} // namespace

Drawn drawBug(Dice& dice) {
    const WrongStep& wrong = wrongSteps[dice.between(0, std::size(wrongSteps) - 1)];
    const PreciseMatrix q = dice.matrix(1, 4, -1, 2);
    const PreciseMatrix K = dice.matrix(3, 4, -1, 2);
    const PreciseMatrix V = dice.matrix(3, 2, -2, 3);
    const QList<PreciseMatrix> right = printout(q, K, V, NumberBug::None);
    const QList<PreciseMatrix> printed = printout(q, K, V, wrong.bug);
    if (!suitsSoftmax(right[1]) || right[1].sum() <= 0 ||
        !areFarApart(printed[wrong.step], right[wrong.step]))
        return {};
    // A program's own names, which are the same in every language.
    const QStringList names{"products", "scores", "weights", "output"};

    Exercise exercise{
        i18n("A program computes scaled dot-product attention for one query, and prints its four "
             "steps. One step has a bug, and the later ones carry on from its result. Find that "
             "step, and the right output."),
        {},
        {{"q", "q", {q}}, {"K", "K", {K}}, {"V", "V", {V}}}};
    for (int step = 0; step < 4; ++step)
        exercise.code << names[step].leftJustified(8) + " = " + listed(printed[step]).replace(u'−', '-');
    exercise.facts["printed"] = QJsonArray::fromStringList(exercise.code);
    exercise.parts << choiceOf(i18n("The step with the bug"), names, wrong.step, i18n(wrong.reason));
    for (int step = wrong.step + 1; step < 4; ++step)
        exercise.addSlip(i18n("That step is right for the numbers that it was given. Look earlier."),
                         {numbers({1.0 * step})});
    exercise.parts << Part{i18n("The right output"),
                           {right[3]},
                           productWorking("s", q, K.transpose(), right[1], {.divisor = "√4"}) +
                               softmaxWorking(right[1]) + productWorking("z", right[2], V, right[3])};
    exercise.addSlip(i18n("That is what the program printed, with its bug."), {printed[3]});
    return exercise;
}

Drawn drawCodeBug(Dice& dice) {
    const WrongLine& wrong = wrongLines[dice.between(0, std::size(wrongLines) - 1)];
    const int root = dice.between(3, 16);
    const auto filled = [root](QString line) {
        return line.replace("DK", asText(root * root)).replace("ROOT", asText(root));
    };
    Exercise exercise{
        i18n("This NumPy code should compute one head of a decoder’s masked self-attention, with "
             "scaled dot products. X has a row for each token, and queries, keys and values are %1 "
             "wide. One line has a bug.",
             root * root),
        {{"width", root * root}}};
    QStringList lines, lineNumbers;
    for (int i = 0; i < std::ssize(rightLines); ++i) {
        lines << filled(i == wrong.line ? wrong.code : rightLines[i]);
        lineNumbers << asText(i + 1);
        exercise.code << lineNumbers[i] + "  " + lines[i];
    }
    exercise.facts["code"] = QJsonArray::fromStringList(lines);
    exercise.parts << choiceOf(i18n("The first line that computes something wrong"), lineNumbers, wrong.line,
                               i18n(wrong.reason));
    exercise.parts[0].working << i18n("It should read: %1", filled(rightLines[wrong.line]));
    return exercise;
}

} // namespace attnlab::exercises
