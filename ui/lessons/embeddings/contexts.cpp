// What the word vectors are learned from.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/word_vectors.h"

namespace attnlab::lessons::embeddings {
namespace {

constexpr int typicalCount = 20;

/// How typical each neighbour is of a word: its share of the word's neighbours, times their positive PMI.
Vector typicality(const WordVectors& known, const Vector& counts) {
    const auto shares = counts.array() / std::max(counts.sum(), 1.0F);
    return shares * (shares * known.totals.sum() / known.totals.array().max(1)).max(1).log();
}

/// A word's most typical neighbours, best first, leaving out the two words that are compared.
std::vector<int> typicalNeighbours(const WordVectors& known, const Vector& counts,
                                   const std::vector<int>& compared) {
    Vector scores = typicality(known, counts);
    scores(compared).setZero();
    std::vector<int> order = ranked(scores);
    order.resize(std::min<Eigen::Index>(typicalCount, (scores.array() > 0).count()));
    return order;
}

/// A few neighbours that are typical of the first two words and rare beside the third, or else each word's
/// own.
std::vector<int> tellingNeighbours(const WordVectors& known, const Matrix& counts,
                                   const std::vector<int>& words, int& shared) {
    // In Chinese, those after the third are mostly halves of words.
    const int wanted = known.language == "zh" ? 3 : 4;
    Vector both = typicality(known, counts.row(0)).cwiseProduct(typicality(known, counts.row(1)));
    both = (2 * counts.row(2).array() < counts.topRows(2).colwise().minCoeff().array()).select(both, 0);
    both(words).setZero();
    std::vector<int> columns = ranked(both);
    columns.resize(std::min<Eigen::Index>(wanted, (both.array() > 0).count()));
    shared = static_cast<int>(columns.size());
    const auto addOwn = [&](int row, int total) {
        for (const int neighbour : typicalNeighbours(known, counts.row(row), words))
            if (std::ssize(columns) < total && std::ranges::count(columns, neighbour) == 0)
                columns.push_back(neighbour);
    };
    addOwn(0, (shared + wanted) / 2);
    addOwn(1, wanted);
    addOwn(2, wanted + 2);
    return columns;
}

/// Of a few everyday words, the one that is least like either of these.
int unrelatedTo(const WordVectors& known, const std::vector<int>& words, const QString& everyday) {
    return std::ranges::min(knownWords(known, everyday), {}, [&](int other) {
        return (known.vectors(words, Eigen::all) * known.vectors.row(other).transpose()).maxCoeff();
    });
}

/// Two sentences, with the two places on either side of a word shaded.
Node windowExample(Page& page) {
    constexpr int middle = 3;
    const Theme& theme = page.theme();
    std::vector<Nodes> rows;
    for (const QString& line : page.pack().exampleRow("embeddings/contexts", 5).mid(3, 2)) {
        page.pack().requireOfExample("embeddings/contexts", line.count(' ') == 2 * middle);
        Nodes& row = rows.emplace_back();
        for (const QString& word : line.split(' ')) {
            const auto distance = std::abs(std::ssize(row) - middle);
            row.push_back(atLeast({54, 0}, textOf(word, {wordSize::label,
                                                         distance == 0  ? theme.weight
                                                         : distance > 2 ? theme.muted
                                                                        : theme.text,
                                                         distance == 0})));
        }
    }
    for (const int first : {middle - 2, middle + 1})
        page.add(shade(Anchor(rows[0][first]) | rows[1][first] | rows[0][first + 1] | rows[1][first + 1],
                       theme.weight));
    return columnOf({noteOf(i18n("a word’s neighbours (shaded) are up to two places away"), 800),
                     gridOf(rows, {.columnGap = 16, .rowGap = 4})},
                    {.gap = 12});
}

} // namespace

void contexts(Page& page) {
    const Theme& theme = page.theme();
    const auto held = wordVectors(page);
    const WordVectors& known = *held;
    const auto example = [&](int column) {
        return exampleWords(page, known, "embeddings/contexts", 1, column);
    };
    const std::vector<int> pair{chooseWords(page, known, controls::firstWord, example(0), 1, 1)[0],
                                chooseWords(page, known, controls::secondWord, example(1), 1, 1)[0]};
    const std::vector<int> words{pair[0], pair[1], unrelatedTo(known, pair, example(2))};
    Matrix counts(3, known.words.size());
    for (const int row : {0, 1, 2})
        counts.row(row) = known.neighbourCounts(words[row]);
    int shared = 0;
    const std::vector<int> columns = tellingNeighbours(known, counts, words, shared);

    Table drawn{counts(Eigen::all, columns), known.labels(words), known.labels(columns)};
    drawn.working = [drawn](int row, int column) {
        return i18n("Times that %1 stood within two places of %2", inQuotes(drawn.columnLabels[column]),
                    inQuotes(drawn.rowLabels[row]));
    };
    const ColourScale countScale{.high = std::max(1.0F, drawn.values.maxCoeff())};
    const WordTable table(drawn, 0, {{72, 56}, wordSize::label}, theme, countScale);

    const Matrix unitRows = drawn.values.array().colwise() / drawn.values.rowwise().norm().array().max(1);
    const Vector cosines = unitRows.row(0) * unitRows.transpose();
    Nodes angles;
    for (const int row : {1, 2}) {
        const QColor colour = row == 1 ? theme.weight : theme.muted;
        const QString value = formatNumber(cosines[row], 2);
        const QString working = QString("a · b / (‖a‖ ‖b‖) = %1 / (%2 × %3) = %4")
                                    .arg(formatNumber(drawn.values.row(0).dot(drawn.values.row(row)), 0),
                                         formatNumber(drawn.values.row(0).norm(), 1),
                                         formatNumber(drawn.values.row(row).norm(), 1), value);
        angles.push_back(
            columnOf({anglePicture({drawn.rowLabels[0], drawn.rowLabels[row]}, cosines[row], colour,
                                   {{230, 150}, {240, 156}}),
                      textOf(i18n("cosine %1", value), {wordSize::label, colour, true}).worked(working)}));
    }
    const auto headed = [](const QString& name, const Node& part) {
        return columnOf({textOf(name, {wordSize::label, {}, true}), part}, {.gap = 10});
    };
    page.show(columnOf(
        {windowExample(page), rowOf({headed(i18n("times seen as a neighbour"), table.grid()),
                                     headed(i18n("these rows, as vectors"), rowOf(angles, {.gap = 16}))},
                                    {.gap = 56, .align = Qt::AlignTop})},
        {.gap = 40}));
    page.setLegend(countScale);
    page.addFootnote(
        i18n("%1 columns of %2, chosen to tell the rows apart", columns.size(), known.words.size()));

    page.setNumbers({drawn.values.transpose(), drawn.columnLabels, drawn.rowLabels});
    const QString first = inQuotes(drawn.rowLabels[0], 14);
    const QString second = inQuotes(drawn.rowLabels[1], 14);
    const bool alike = known.vectors.row(words[0]).dot(known.vectors.row(words[1])) >= 0.5 && shared >= 2;
    page.setCaption(
        alike ? i18n("%1 and %2 turn up beside the same words, so their rows of counts are alike. The word "
                     "map’s vectors are compressed from such rows; a translator learns its own.",
                     first, second)
              : i18n("The more neighbours two words share, the smaller the angle between their rows. "
                     "For %1 and %2, the counts shown give cosine %3.",
                     first, second, formatNumber(cosines[1], 2)));
    page.setNotes(
        i18n("A word’s meaning shows in the company it keeps. We counted the words within two places of each "
             "word, scored each count by how far it exceeds chance (positive pointwise mutual information), "
             "and compressed the scores to 64 numbers with an SVD. Word2vec reaches similar vectors by "
             "predicting neighbours. The table shows some typical neighbours of each word, but "
             "the vectors rest on all of them, and can hold negative numbers. The third word is there for "
             "contrast. "
             "Opposites such as hot and cold also come out similar."));
}

} // namespace attnlab::lessons::embeddings
