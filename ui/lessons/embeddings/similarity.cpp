// One-hot vectors beside embeddings.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/one_hot_matrix.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/word_vectors.h"

namespace attnlab::lessons::embeddings {

void similarity(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const int size = static_cast<int>(known.words.size());
    const std::vector<int> chosen =
        chooseWords(page, known, controls::comparedWords,
                    known.language == "zh" ? "猫 狗 红 蓝 三 五" : "cat dog red blue monday friday", 2, 9);
    const QStringList labels = known.labels(chosen);
    const Table sparse{cosineSimilarities(oneHot(chosen, size)), labels, labels};
    const Table learned{cosineSimilarities(known.vectors(chosen, Eigen::all)), labels, labels};
    Matrix others = learned.values;
    others.triangularView<Eigen::Lower>().setConstant(-2);
    int first = 0;
    int second = 0;
    const float closest = others.maxCoeff(&first, &second);
    const QStringList pair{labels[first], labels[second]};

    // The closest pair, and under it the word that is least like them.
    std::vector<int> written{first, second};
    Vector likeness = learned.values.row(first) + learned.values.row(second);
    likeness(written).setConstant(INFINITY);
    if (chosen.size() > 2)
        written.push_back(largestAt(-likeness));

    const QColor colour = cosineColour(theme);
    const auto half = [&](const QString& name, const QString& note, const Node& vectors, const Table& cosines,
                          int decimals, const std::function<QString(int, int)>& tipOf) {
        const WordTable table(
            cosines, decimals, {{76, std::min(52.0, 222.0 / cosines.rows())}, wordSize::note},
            [&](int row, int column) {
                return mix(theme.zero, colour, 0.6 * std::clamp(cosines.values(row, column), 0.0F, 1.0F));
            },
            tipOf);
        page.add(outline(table.cell(first, second), theme.text, false, 0));
        const Node angle =
            anglePicture(pair, cosines.values(first, second), colour, {{146, 124}, {156, 130}});
        return cardOf(
            theme,
            columnOf({rowOf({textOf(name, {wordSize::token, theme.weight, true}), noteOf(note)}, {.gap = 14}),
                      rowOf({vectors, angle}, {.gap = 18}), space(0, 12),
                      textOf(i18n("cosine similarity of every pair"), {wordSize::number, colour, true}),
                      table.grid()},
                     {.gap = 6}));
    };

    constexpr int shown = 5;
    const Table vectors{known.vectors(chosen, Eigen::all)};
    const ColourScale scale = ColourScale::signedFor(vectors.values(written, Eigen::all));
    std::vector<OneHotRow> oneHots;
    std::vector<Nodes> rows;
    for (const int word : written) {
        oneHots.push_back({labels[word], chosen[word], theme.weight});
        rows.push_back(
            {textOf(labels[word]),
             embeddingTiles(theme, vectors, word, scale, {{56, 35}, wordSize::note}, shown, shown - 1)
                 .answers({.tip = i18n("The first of this word’s %1 learned numbers", vectors.columns())})});
    }
    page.show(
        rowOf({half(i18n("One-hot"), i18n("%1 numbers: a single 1", size),
                    oneHotMatrix(oneHots, size, {.headings = false, .largest = {82, 38}, .leastHeight = 38}),
                    sparse, 0,
                    [](int row, int column) -> QString {
                        return row == column ? "1 × 1 + 0 × 0 + … = 1" : "1 × 0 + 0 × 1 + 0 × 0 + … = 0";
                    }),
               half(i18n("Embeddings"), i18n("%1 numbers, all learned", vectors.columns()),
                    gridOf(rows, {.columnGap = 10, .rowGap = 3, .firstColumn = Qt::AlignRight}), learned, 2,
                    [&](int row, int column) {
                        return cosineWorking(known, known.vectors, chosen[row], chosen[column]);
                    })},
              {.gap = 20, .align = Qt::AlignTop}));

    page.setNumbers(learned);

    page.setCaption(i18n("Any two one-hot words are at right angles: no word is like another. Embeddings can "
                         "point the same way: %1 and %2 come closest, with cosine %3.",
                         inQuotes(pair[0], 14), inQuotes(pair[1], 14), formatNumber(closest, 2)));
    page.setNotes(
        i18n("The cosine of the angle between two vectors is a · b / (‖a‖ ‖b‖): 1 for the same direction, 0 "
             "for a right angle. The arrows are drawn at the true angles. What a model learns about one word "
             "carries over to those near it. From here on the lesson uses a table of its own, with fewer "
             "words and shorter vectors than the translator’s, learned only from which words stand near "
             "which. Nobody told it which words belong together."));
}

} // namespace attnlab::lessons::embeddings
