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

    // The word that is least like the first of the closest pair.
    int unlike = 0;
    learned.values.row(first).minCoeff(&unlike);
    const bool everyPair =
        page.control(controls::pairsShown, {.initial = keepsFirstDefaults(page) ? "all" : "angles"}) == "all";
    const ColourScale scale = ColourScale::signedUpTo(1);
    const auto tableOf = [&](const Table& cosines, int decimals) {
        const bool many = cosines.rows() > 4;
        const WordTable table(cosines, decimals,
                              {{many ? 76.0 : 96.0, 280.0 / std::max(4, cosines.rows())},
                               many ? wordSize::note : wordSize::label},
                              theme, scale);
        page.add(outline(table.cell(first, second), theme.text, false, 1));
        return table.grid();
    };
    const auto angleTo = [&](const Table& cosines, int word, int decimals) {
        const double cosine = cosines.values(first, word);
        return columnOf(
            {anglePicture({labels[first], labels[word]}, cosine, theme.weight, {{240, 220}, {320, 290}}),
             textOf(i18n("cosine %1", formatNumber(cosine, decimals)), {wordSize::token, {}, true})
                 .worked(cosines.working(first, word))},
            {.gap = 4});
    };
    const auto half = [&](const QString& name, const Node& picture) {
        return panelOf(columnOf({textOf(name, {wordSize::token, theme.weight, true}), picture}, {.gap = 6}),
                       {.colour = mix(theme.rule, theme.muted, 0.2), .padding = 12});
    };
    const Node oneHots = everyPair ? tableOf(sparse, 0) : angleTo(sparse, second, 0);
    const Node embeddings =
        everyPair
            ? tableOf(learned, 2)
            : rowOf({angleTo(learned, second, 2), unlike == second ? Node() : angleTo(learned, unlike, 2)});
    page.show(columnOf({rowOf({half(i18n("One-hot"), oneHots), half(i18n("Embeddings"), embeddings)},
                              {.gap = 24, .align = Qt::AlignTop}),
                        textOf("cos(a, b) = a · b / (‖a‖ ‖b‖)", {wordSize::token})},
                       {.gap = 12}));

    page.setNumbers(learned);
    if (everyPair)
        page.setLegend(scale);
    page.setCaption(i18n("Any two one-hot vectors are at a right angle, however alike the words. Embeddings, "
                         "here from a new table, can be closer: %1 and %2 have cosine %3.",
                         inQuotes(pair[0], 14), inQuotes(pair[1], 14), formatNumber(closest, 2)));
    page.setNotes(
        i18n("The cosine of the angle between two vectors is a · b / (‖a‖ ‖b‖): 1 for the same direction, 0 "
             "for a right angle. The arrows are drawn at the true angles. What a model learns about one word "
             "carries over to those near it. From here on the lesson uses a table of its own, with fewer "
             "words and shorter vectors than the translator’s, learned only from which words stand near "
             "which. Nobody told it which words belong together."));
}

} // namespace attnlab::lessons::embeddings
