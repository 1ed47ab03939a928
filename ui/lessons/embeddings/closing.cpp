// The recap and the question.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/one_hot_matrix.h"
#include "ui/lessons/embeddings/parts.h"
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

/// Three columns of large numbers in which the first row makes about its true angles with the other two.
Table tellingColumns(const Table& rows) {
    const Matrix whole = cosineSimilarities(rows.values);
    using Products = std::array<float, 5>; // a·a, b·b, c·c, a·b, a·c
    std::vector<Products> products;
    for (int i = 0; i < rows.columns(); ++i) {
        const float a = rows.values(0, i);
        const float b = rows.values(1, i);
        const float c = rows.values(2, i);
        products.push_back({a * a, b * b, c * c, a * b, a * c});
    }
    const float withSecond = whole(0, 1);
    const float withThird = whole(0, 2);
    std::vector<int> columns{0, 1, 2};
    float least = INFINITY;
    for (int i = 0; i < rows.columns(); ++i)
        for (int j = 0; j < i; ++j)
            for (int k = 0; k < j; ++k) {
                const auto sum = [&](int n) { return products[i][n] + products[j][n] + products[k][n]; };
                const float misfit = std::abs(sum(3) / std::sqrt(sum(0) * sum(1)) - withSecond) +
                                     std::abs(sum(4) / std::sqrt(sum(0) * sum(2)) - withThird) -
                                     std::min({sum(0), sum(1), sum(2)});
                if (misfit < least) {
                    least = misfit;
                    columns = {k, j, i};
                }
            }
    Table telling{rows.values(Eigen::all, columns), rows.rowLabels};
    telling.working = [=](int row, int column) { return rows.working(row, columns[column]); };
    return telling;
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
                        .worked(QString("‖%1 − %2‖ = √%3 = %4")
                                    .arg(distances.rowLabels[0], distances.rowLabels[word],
                                         formatNumber(std::pow(distances.values(0, word), 2), 2), length)),
                    (corners[0] + corners[word]) / 2, outwards[word] + QPointF(0, word == 2 ? 1 : 0.2));
            }
        });
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const auto held = wordVectors(page);
    const WordVectors& known = *held;
    const std::vector<int> words = knownWords(known, exampleWords(page, known, "embeddings/recap", 3));
    const Table learned = known.rowsOf(words);
    const QStringList& labels = learned.rowLabels;
    const ColourScale scale = ColourScale::signedFor(learned.values);
    const Table telling = tellingColumns(learned);
    std::vector<Nodes> ids;
    std::vector<OneHotRow> oneHots;
    Nodes vectors;
    Nodes angles;
    for (const int i : {0, 1, 2}) {
        ids.push_back({atLeast({0, 56}, chipOf(labels[i], {.size = wordSize::label})),
                       textOf(asText(words[i]), {wordSize::token, theme.weight, true})});
        oneHots.push_back({labels[i], words[i], theme.weight});
        vectors.push_back(
            rowOf({embeddingTiles(theme, telling, i, scale, {{58, 50}}, 3, 3), dotsOf(Qt::Horizontal)},
                  {.gap = 0, .wraps = false}));
        if (i > 0)
            angles.push_back(anglePicture({labels[0], labels[i]},
                                          cosine(learned.values.row(0), learned.values.row(i)), theme.weight,
                                          {{200, 120}, {210, 126}}));
    }
    angles.push_back(noteOf(i18n("over all %1 numbers", learned.columns())));
    const std::vector<Takeaway> stages{
        {i18n("Token ids"), gridOf(ids, {.columnGap = 10, .rowGap = 0, .firstColumn = Qt::AlignRight}),
         i18n("a place in a list")},
        {i18n("One-hot"),
         columnOf({oneHotMatrix(oneHots, static_cast<int>(known.words.size()),
                                {.names = false, .largest = {60, 56}, .leastHeight = 56}),
                   space(56)},
                  {.gap = 0}),
         i18n("a 1 at that place")},
        {i18n("Embeddings"), columnOf(vectors, {.gap = 6}), i18n("a learned row")},
        {i18n("Similarity"), columnOf(angles, {.gap = 12}), i18n("alike: a small angle")}};
    page.show(recapOf(theme, stages));
    for (std::size_t i = 1; i < stages.size() && !page.isNarrow(); ++i)
        page.add(arrow(Anchor(stages[i - 1].picture).at(1.06, 0.5), Anchor(stages[i].picture).at(-0.06, 0.5),
                       {theme.muted, 3}));

    page.setNumbers(learned);
    page.setLegend(scale);
    page.addFootnote(i18n("3 representative columns of %1", learned.columns()));
    page.setCaption(i18n("A token’s id picks a row of learned numbers, its embedding. Words that are alike, "
                         "such as %1 and %2, get rows that point in similar directions.",
                         inQuotes(labels[0]), inQuotes(labels[1])));
    page.setNotes(
        i18n("Every model in this course starts with these steps, each with a vocabulary and a table of its "
             "own. An "
             "embedding depends on the token alone, and knows nothing yet of the sentence around it. The "
             "next lesson reads the vectors in order, and writes a sentence of any length."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const auto held = wordVectors(page);
    const WordVectors& known = *held;
    const int size = static_cast<int>(known.words.size());
    const std::vector<int> words = knownWords(known, exampleWords(page, known, "embeddings/question", 3));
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
        const Table learned = known.rowsOf(words);
        const ColourScale scale = ColourScale::signedFor(learned.values);
        page.setLegend(scale);
        page.addFootnote(i18n("distances use all %1 numbers", learned.columns()));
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
