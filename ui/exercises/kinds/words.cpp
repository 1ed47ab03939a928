#include "core/math/attention.h"
#include "core/math/embedding.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/exercises/kinds/working.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

#include <cmath>

namespace attnlab::exercises {
namespace {

/// In each, the last two words change places.
std::pair<QStringList, QStringList> sentencePair(int which) {
    constexpr const char* french[][2]{{"She has a red car", "Elle a une voiture rouge"},
                                      {"He sees a black cat", "Il voit un chat noir"},
                                      {"We want a green door", "Nous voulons une porte verte"}};
    constexpr const char* chinese[][2]{{"我 觉得 他 努力 工作", "I think he works hard"},
                                       {"她 说 我们 明天 出发", "She says we leave tomorrow"},
                                       {"我 希望 你们 一起 来", "I hope you come together"}};
    const auto& pair = (language() == Language::Chinese ? chinese : french)[which];
    return {QString(pair[0]).split(' '), QString(pair[1]).split(' ')};
}

/// A subject, a verb, an object, and two words more.
QStringList smallVocabulary(int which) {
    constexpr const char* english[]{"cats chase mice dogs sleep", "we drink tea they rice",
                                    "birds eat seeds fish swim"};
    constexpr const char* chinese[]{"猫 追 老鼠 狗 睡觉", "我们 喝 茶 他们 米饭", "鸟 吃 种子 鱼 游泳"};
    return QString((language() == Language::Chinese ? chinese : english)[which]).split(' ');
}

} // namespace

Drawn drawAlignment(Dice& dice) {
    const auto [source, target] = sentencePair(dice.between(0, 2));
    constexpr int aligned[]{0, 1, 2, 4, 3};
    PreciseMatrix weights(5, 5);
    for (int t = 0; t < 5; ++t)
        weights.row(t) = dice.shares(5, 20, aligned[t]);
    const int row = dice.between(0, 4);
    const int column = dice.between(0, 1) == 0 ? aligned[row] : dice.between(0, 4);
    const double missing = weights(row, column);
    PreciseMatrix shown = weights;
    shown(row, column) = std::nan("");
    QStringList others = writtenCells(weights.row(row));
    others.removeAt(column);

    Exercise exercise{
        i18n("A model translates “%1” as “%2”. Each row of this made-up table shows how it shares its "
             "attention among the source words while it writes one word. One weight is missing.",
             source.join(language() == Language::Chinese ? "" : " "), target.join(' ')),
        {{"source", QJsonArray::fromStringList(source)}, {"target", QJsonArray::fromStringList(target)}},
        {{"weights", {}, {shown, target, source}}}};
    exercise.parts << Part{i18n("The missing weight"),
                           {numbers({missing})},
                           {"1 − (" + others.join(" + ") + ')' + comesTo(missing)}};
    exercise.addSlip(i18n("It is each row that sums to 1, not each column."),
                     {numbers({1 - weights.col(column).sum() + missing})});
    exercise.parts << choiceOf(
        i18n("The word that it reads most while writing “%1”", target[row]), source, aligned[row],
        i18n("The largest weight in that row is %1.", written(weights(row, aligned[row]))));
    return exercise;
}

Drawn drawLookup(Dice& dice) {
    const QStringList words = smallVocabulary(dice.between(0, 2));
    const QList<int> idOf = dice.order(5);
    const PreciseMatrix table = dice.matrix(5, 3, -3, 3);
    QStringList vocabulary = words;
    for (int i = 0; i < 5; ++i)
        vocabulary[idOf[i]] = words[i];
    const QStringList sentence = words.first(3);
    const std::vector<int> ids(idOf.begin(), idOf.begin() + 3);
    const PreciseMatrix idRow = Eigen::Map<const Eigen::RowVector3i>(ids.data()).cast<double>();
    const PreciseMatrix X = fromFloat(embed(ids, inFloat(table)));

    Exercise exercise{i18n("The table E has a row for each word of a vocabulary, in the order of their ids. "
                           "Turn “%1” into vectors.",
                           sentence.join(' ')),
                      {{"vocabulary", QJsonArray::fromStringList(vocabulary)},
                       {"sentence", QJsonArray::fromStringList(sentence)}},
                      {{"E", "E", {table, vocabulary}}}};
    exercise.parts << Part{.label = i18n("The words’ ids"),
                           .answer = {idRow, {}, sentence},
                           .working = {i18n("A word’s id is the number of its row.")},
                           .counts = true};
    exercise.addSlip(i18n("Ids count from 0."), {idRow.array() + 1});
    exercise.parts << Part{.label = i18n("The one-hot vector of “%1”", sentence[0]),
                           .answer = {fromFloat(oneHot(ids, 5)).row(0)},
                           .working = {i18n("It has a 1 in column %1, and 0 elsewhere.", ids[0])},
                           .counts = true}
                   << Part{.label = i18n("The sentence’s one-hot matrix times E"),
                           .answer = {X, sentence},
                           .working = {i18n("Each one-hot row picks one row of E: here rows %1, %2 and %3.",
                                            ids[0], ids[1], ids[2])},
                           .counts = true};
    return exercise;
}

Drawn drawCosine(Dice& dice) {
    const PreciseMatrix vectors = dice.matrix(3, 3, -2, 3);
    const PreciseMatrix products = dotProducts<double>(vectors.row(0), vectors.bottomRows(2));
    const PreciseMatrix lengths = vectors.rowwise().norm().transpose();
    const PreciseMatrix cosines = fromFloat(cosineSimilarities(inFloat(vectors))).topRightCorner(1, 2);
    if (!areFarApart(cosines.col(0), cosines.col(1)) || products(0) == products(1))
        return {};
    const QStringList names{"a", "b", "c"};
    QStringList productLines, lengthLines, cosineLines;
    for (int i = 0; i < 3; ++i)
        lengthLines << "‖" + names[i] + "‖ = √(" + sumOf(vectors.row(i).cwiseAbs2()) + ')' +
                           comesTo(lengths(i));
    for (int i = 0; i < 2; ++i) {
        productLines << "a·" + names[i + 1] + " = " + sumOfProducts(vectors.row(0), vectors.row(i + 1)) +
                            comesTo(products(i));
        cosineLines << written(products(i)) + " / (" + written(lengths(0)) + "×" + written(lengths(i + 1)) +
                           ')' + comesTo(cosines(i));
    }

    Exercise exercise{
        i18n("Three words have the vectors a, b and c. By cosine similarity, is b or c more "
             "like a?"),
        {},
        {{"a", "a", {vectors.row(0)}}, {"b", "b", {vectors.row(1)}}, {"c", "c", {vectors.row(2)}}}};
    exercise.parts << Part{i18n("The dot products"), {products, {}, {"a·b", "a·c"}}, productLines}
                   << Part{i18n("The lengths"), {lengths, {}, {"‖a‖", "‖b‖", "‖c‖"}}, lengthLines}
                   << Part{i18n("The cosines with a"), {cosines, {}, {"b", "c"}}, cosineLines};
    const PreciseMatrix squares = lengths.cwiseAbs2();
    exercise.addSlip(i18n("A length is the square root of the sum of the squares."),
                     {squares, products.array() / squares.rightCols(2).array() / squares(0)});
    exercise.addSlip(i18n("Divide each dot product by the lengths of both its vectors."),
                     {products.array() / lengths.rightCols(2).array()});
    exercise.parts << choiceOf(i18n("The word that is more like a"), {"b", "c"}, indexOfLargest(cosines),
                               i18n("Its cosine with a is the larger."));
    if (indexOfLargest(products) != indexOfLargest(cosines))
        exercise.addSlip(i18n("Compare the cosines, not the dot products."),
                         {numbers({1.0 * indexOfLargest(products)})});
    return exercise;
}

} // namespace attnlab::exercises
