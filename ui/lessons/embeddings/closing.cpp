// The recap and the question.

#include "core/math/embedding.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/one_hot_matrix.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/sentence.h"
#include "ui/lessons/embeddings/word_vectors.h"

namespace attnlab::lessons::embeddings {
namespace {

Table distancesOf(const Matrix& rows, const QStringList& words) {
    Table distances{Matrix(rows.rows(), rows.rows()), words, words};
    for (int a = 0; a < rows.rows(); ++a)
        for (int b = 0; b < rows.rows(); ++b)
            distances.values(a, b) = (rows.row(a) - rows.row(b)).norm();
    return distances;
}

/// Three words at their true distances, the first on top. All such triangles have one scale.
Node triangleOf(const Table& distances) {
    return planeOf(
        {distances.values(1, 2) / 2 - 1.25, -0.14, 2.5, 1.6}, {{400, 256}, {520, 333}}, [=](Plane& plane) {
            const Theme& theme = plane.theme();
            const double left = distances.values(0, 1);
            const double right = distances.values(0, 2);
            const double base = distances.values(1, 2);
            const double x = (left * left - right * right + base * base) / (2 * base);
            const QList<QPointF> corners{{x, std::sqrt(left * left - x * x)}, {0, 0}, {base, 0}};
            const QPointF outwards[] = {{0, 1}, {-1, 0}, {1, 0}};
            plane.polygon(corners, {theme.tint(theme.weight, 0.07), theme.rule});
            for (const int word : {1, 2})
                plane.line({corners[0], corners[word]}, {.stroke = accent(theme, word), .width = 4});
            for (const int word : {0, 1, 2}) {
                plane.dot(corners[word], accent(theme, word), 9);
                plane.label(distances.rowLabels[word], corners[word] + 0.02 * outwards[word],
                            {wordSize::token, accent(theme, word)}, outwards[word]);
            }
            for (const int word : {1, 2}) {
                const QString length = formatNumber(distances.values(0, word), 2);
                plane.label(
                    textOf(length, {wordSize::token, accent(theme, word), true})
                        .answers({.tip = QString("‖%1 − %2‖ = √%3 = %4")
                                             .arg(distances.rowLabels[0], distances.rowLabels[word],
                                                  formatNumber(std::pow(distances.values(0, word), 2), 2),
                                                  length)}),
                    (corners[0] + corners[word]) / 2, outwards[word] + QPointF(0, word == 2 ? 1 : 0.2));
            }
        });
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = page.run(Architecture::Transformer);
    const std::vector<Token>& read = trace->queries(Kind::Encoder);
    const Table embedded = page.table(trace, {Kind::Encoder, Stage::Embedding});
    const ColourScale scale = ColourScale::signedFor(embedded.values);
    std::vector<Nodes> ids;
    std::vector<OneHotRow> oneHots;
    Nodes vectors;
    for (const int place : lastWords(read)) {
        ids.push_back(
            {chipOf(read[place]), textOf(asText(read[place].id), {wordSize::token, theme.weight, true})});
        oneHots.push_back({labelOf(read[place]), read[place].id, theme.weight});
        vectors.push_back(embeddingTiles(theme, embedded, place, scale, {{60, 44}}, 3, 3));
    }
    const WordVectors& known = wordVectorsFor(page.scene().pair);
    const std::vector<int> pets = knownWords(known, known.language == "zh" ? "猫 狗" : "cat dog");
    page.show(recapOf(
        theme,
        {{i18n("Token ids"), gridOf(ids, {.columnGap = 16, .rowGap = 7}),
          i18n("A token’s id is its place in the vocabulary.")},
         {i18n("One-hot"),
          oneHotMatrix(oneHots, trace->model()->sourceTokenizer().size(),
                       {.names = false, .headings = false, .largest = {64, 50}, .leastHeight = 50}),
          i18n("The id says where the 1 goes. No word is like another.")},
         {i18n("Embeddings"), columnOf(vectors, {.gap = 6}),
          i18n("The 1 picks a short row of learned numbers.")},
         {i18n("Similarity"),
          anglePicture(known.labels(pets), cosine(known.vectors.row(pets[0]), known.vectors.row(pets[1])),
                       cosineColour(theme), {{190, 166}, {210, 184}}),
          i18n("Words that are used alike point the same way.")}}));

    page.setNumbers(embedded);
    page.addFootnote(i18n("the angle is from the word map’s vectors"));
    page.setCaption(i18n("The sentence is now a list of vectors. But we can’t translate it one vector at a "
                         "time: a sentence and its translation differ in length and order."));
    page.setNotes(
        i18n("Every model in this course starts with these steps. The first three pictures are the "
             "translator’s; the angle is that of the word vectors that were learned from neighbours. An "
             "embedding depends on the token alone, and knows nothing yet of the sentence around it. The "
             "next lesson reads the vectors in order, and writes a sentence of any length."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const int size = static_cast<int>(known.words.size());
    const std::vector<int> words = knownWords(known, known.language == "zh" ? "猫 狗 吃" : "cat dog eat");
    const QStringList labels = known.labels(words);
    const bool revealed = page.ask(
        i18n("Here are their one-hot rows. For a distance, subtract, square, add up and take the root."),
        i18n("Neither. Any two one-hot rows differ by 1 in two columns, so they are always √2 ≈ 1.41 apart. "
             "Only the learned vectors put %1 nearer to %2.",
             inQuotes(labels[0]), inQuotes(labels[1])));
    std::vector<OneHotRow> rows;
    for (const int i : {0, 1, 2})
        rows.push_back({labels[i], words[i], accent(theme, i)});
    if (revealed) {
        const Table learned{known.vectors(words, Eigen::all)};
        const ColourScale scale = ColourScale::signedFor(learned.values);
        std::vector<Nodes> vectors;
        for (const int i : {0, 1, 2})
            vectors.push_back({textOf(labels[i]),
                               embeddingTiles(theme, learned, i, scale, {{62, 34}, wordSize::note}, 6, 6)});
        const auto half = [&](const QString& name, const Node& numbers, const Matrix& points) {
            return cardOf(theme,
                          columnOf({textOf(name, {wordSize::token, theme.weight, true}),
                                    atLeast({0, 114}, numbers), triangleOf(distancesOf(points, labels))},
                                   {.gap = 8}));
        };
        page.show(rowOf(
            {half(i18n("One-hot"),
                  oneHotMatrix(rows, size, {.headings = false, .largest = {116, 38}, .leastHeight = 38}),
                  oneHot(words, size)),
             half(i18n("Embeddings"),
                  gridOf(vectors, {.columnGap = 10, .rowGap = 4, .firstColumn = Qt::AlignRight}),
                  learned.values)},
            {.gap = 20, .align = Qt::AlignTop}));
    } else {
        const auto asked = [&](int word) {
            return rowOf(
                {chipOf(labels[0], {accent(theme, 0)}), textOf("↔", {30, theme.muted}),
                 chipOf(labels[word], {accent(theme, word)}),
                 blockOf("?", theme.weight, {.size = {70, 46}, .dashed = true, .textSize = wordSize::token})},
                {.gap = 14, .wraps = false});
        };
        page.show(columnOf({oneHotMatrix(rows, size, {.largest = {190, 56}, .leastHeight = 40}),
                            titled(i18n("how far apart?"), rowOf({asked(1), asked(2)}, {.gap = 90}))},
                           {.gap = 30}));
    }

    page.setNotes(i18n("Two one-hot rows differ in exactly two columns, by 1 in each, so their distance is "
                       "always √2. The words sit at the corners of a shape whose edges are all equal: the "
                       "geometry holds no knowledge at all. The learned vectors here have length 1 too, so "
                       "their distances can be compared with √2, which is 1.41."));
}

} // namespace attnlab::lessons::embeddings
