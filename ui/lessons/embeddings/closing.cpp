// The recap and the question.

#include "core/math/embedding.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/one_hot_matrix.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/word_vectors.h"

namespace attnlab::lessons::embeddings {
namespace {

constexpr int columnsShown = 6;

Table distancesOf(const Matrix& rows, const QStringList& words) {
    Table distances{Matrix(rows.rows(), rows.rows()), words, words};
    for (int a = 0; a < rows.rows(); ++a)
        for (int b = 0; b < rows.rows(); ++b)
            distances.values(a, b) = (rows.row(a) - rows.row(b)).norm();
    return distances;
}

/// Rows of the table that no word picks.
Node otherRows() {
    return leafOf([](const Metrics& metrics, QSizeF) { return Extent(metrics(396), metrics(42)); },
                  [](const Part& part, const QRectF& box, const Metrics&) {
                      constexpr int rows = 3;
                      const double pitch = box.height() / rows;
                      for (int row = 0; row < rows; ++row)
                          drawBox(part, {box.left(), box.top() + row * pitch + 1, box.width(), pitch - 2},
                                  {.fill = part.theme().tint(part.theme().muted, 0.14)}, 2);
                  });
}

/// Clear of the signed scale's blue and red.
QColor colourOfWord(const Theme& theme, int word) {
    return word == 0 ? theme.weight : accent(theme, word == 1 ? 4 : 5);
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
                plane.line({corners[0], corners[word]}, {.stroke = colourOfWord(theme, word), .width = 4});
            for (const int word : {0, 1, 2}) {
                plane.dot(corners[word], colourOfWord(theme, word), 9);
                plane.label(distances.rowLabels[word], corners[word] + 0.02 * outwards[word],
                            {wordSize::token, colourOfWord(theme, word)}, outwards[word]);
            }
            for (const int word : {1, 2}) {
                const QString length = formatNumber(distances.values(0, word), 2);
                plane.label(
                    textOf(length, {wordSize::token, colourOfWord(theme, word), true})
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
    const auto heading = [&](const QString& name) {
        return textOf(name, {wordSize::label, theme.weight, true});
    };
    const auto skipped = [] {
        return Nodes{{}, {}, byWidth(otherRows(), dotsOf(Qt::Vertical)).aligned(Qt::AlignLeft)};
    };
    std::vector<int> order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int i) { return words[i]; });
    std::vector<Nodes> lines{{heading(i18n("token")), heading(i18n("id")),
                              heading(i18n("embedding table, %1", formatShape(known.vectors)))},
                             skipped()};
    for (const int i : order) {
        const Nodes line{chipOf(labels[i], {theme.weight}),
                         atLeast({72, 0}, textOf(asText(words[i]), {wordSize::token, {}, true})),
                         embeddingTiles(learned, i, scale, {{{66, 60}}, columnsShown})};
        for (const int stage : {1, 2})
            page.add(arrow(line[stage - 1], line[stage],
                           {.colour = theme.weight, .width = 3, .from = Side::Right, .to = Side::Left}));
        lines.push_back(line);
        lines.push_back(skipped());
    }
    Nodes angles{heading(i18n("angle between rows"))};
    for (const int i : {1, 2})
        angles.push_back(anglePicture({labels[0], labels[i]},
                                      cosine(learned.values.row(0), learned.values.row(i)), theme.weight,
                                      {{200, page.isNarrow() ? 190.0 : 160.0}, {230, 190}}));
    page.show(rowOf({gridOf(lines, {.columnGap = page.isNarrow() ? 30.0 : 60.0, .rowGap = 6}), stepArrow(),
                     columnOf(angles, {.gap = 14})}));

    page.setNumbers(learned);
    page.setLegend(scale);
    page.setCaption(
        i18n("A token’s id picks a row of the learned table, its embedding. Words that are alike, "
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
    page.setTitle(i18n("Is one-hot %1 nearer to %2 or to %3?", inQuotes(labels[0]), inQuotes(labels[1]),
                       inQuotes(labels[2])));
    const bool revealed = page.ask(
        i18n("Here are their one-hot rows. For a distance, subtract, square, add up and take the root."),
        i18n("Neither. Any two one-hot rows differ by 1 in two columns, so they are always √2 ≈ 1.41 apart. "
             "Only the learned vectors put %1 nearer to %2.",
             inQuotes(labels[0]), inQuotes(labels[1])));
    std::vector<OneHotRow> rows;
    for (const int i : {0, 1, 2})
        rows.push_back({labels[i], words[i], theme.weight});
    if (revealed) {
        const Table learned = known.rowsOf(words);
        const ColourScale scale = ColourScale::signedFor(learned.values);
        page.setLegend(scale);
        page.addFootnote(i18n("distances use all %1 numbers", learned.columns()));
        std::vector<Nodes> vectors;
        for (const int i : {0, 1, 2})
            vectors.push_back(
                {textOf(labels[i]),
                 embeddingTiles(learned, i, scale, {{{62, 34}, wordSize::note}, columnsShown})});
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
                {chipOf(labels[0], {colourOfWord(theme, 0)}), textOf("↔", {30, theme.muted}),
                 chipOf(labels[word], {colourOfWord(theme, word)}),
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
