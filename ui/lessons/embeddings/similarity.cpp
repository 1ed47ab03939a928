// One-hot vectors beside embeddings.

#include "core/math/embedding.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/word_vectors.h"

namespace attnlab::lessons::embeddings {

void similarity(Page& page) {
    const Theme& theme = page.theme();
    const auto held = wordVectors(page);
    const WordVectors& known = *held;
    const int size = static_cast<int>(known.words.size());
    const QString example = exampleWords(page, known, "embeddings/similarity", 2);
    const std::vector<int> chosen =
        chooseWords(page, known, controls::comparedWords,
                    keepsFirstDefaults(page) ? example : example.section(' ', 0, 3), 2, 9);
    const QStringList labels = known.labels(chosen);
    Table sparse{cosineSimilarities(oneHot(chosen, size)), labels, labels};
    Table learned{cosineSimilarities(known.vectors(chosen, Eigen::all)), labels, labels};
    Matrix others = learned.values;
    others.triangularView<Eigen::Lower>().setConstant(-2);
    int first = 0;
    int second = 0;
    const float closest = others.maxCoeff(&first, &second);
    const QStringList pair{labels[first], labels[second]};

    sparse.working = [](int row, int column) -> QString {
        return row == column ? "1 × 1 + 0 × 0 + … = 1" : "1 × 0 + 0 × 1 + 0 × 0 + … = 0";
    };
    learned.working = [&known, chosen](int row, int column) {
        return cosineWorking(known, known.vectors, chosen[row], chosen[column]);
    };

    const ColourScale scale = ColourScale::signedUpTo(1);
    const auto half = [&](const QString& name, const QString& note, const Table& cosines, int decimals) {
        const WordTable table(cosines, decimals,
                              {{cosines.rows() > 4 ? 76.0 : 88.0, std::min(52.0, 176.0 / cosines.rows())},
                               cosines.rows() > 4 ? wordSize::note : wordSize::label},
                              theme, scale);
        const double cosine = cosines.values(first, second);
        const Node value =
            tileOf(formatNumber(cosine, decimals), scale.colour(theme, cosine), {{70, 38}, wordSize::label});
        for (const Node& tile : {value, table.cell(first, second)})
            page.add(outline(tile, theme.text, false, 1));
        const Node equation = rowOf({textOf("cos " + angleText(cosine) + " =", {wordSize::label}), value},
                                    {.gap = 10, .wraps = false})
                                  .worked(cosines.working(first, second));
        return cardOf(
            theme,
            columnOf({rowOf({textOf(name, {wordSize::token, theme.weight, true}), noteOf(note)},
                            {.gap = 12, .wraps = false}),
                      rowOf({anglePicture(pair, cosine, theme.weight, {{220, 130}, {250, 150}}), equation},
                            {.gap = 18}),
                      noteOf(i18n("cosine similarity of each pair"), 400), table.grid()},
                     {.gap = 8}));
    };
    page.show(rowOf(
        {half(i18n("One-hot"), {}, sparse, 0),
         half(i18n("Embeddings"), i18n("from a new table, %1", formatShape(known.vectors)), learned, 2)},
        {.gap = 20, .align = Qt::AlignTop}));

    page.setNumbers(learned);
    page.setLegend(scale);
    page.setCaption(i18n("Any two one-hot vectors are at a right angle, however alike the words. "
                         "Among these embeddings, %1 and %2 come closest, with cosine %3.",
                         inQuotes(pair[0], 14), inQuotes(pair[1], 14), formatNumber(closest, 2)));
    page.setNotes(
        i18n("The cosine of the angle between two vectors is a · b / (‖a‖ ‖b‖): 1 for the same direction, 0 "
             "for a right angle. The arrows are drawn at the true angles. What a model learns about one word "
             "carries over to those near it. From here on the lesson uses a table of its own, with fewer "
             "words and shorter vectors than the translator’s, learned only from which words stand near "
             "which. Nobody told it which words belong together."));
}

} // namespace attnlab::lessons::embeddings
