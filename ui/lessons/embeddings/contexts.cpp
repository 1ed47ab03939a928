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
                                   const std::vector<int>& words) {
    constexpr int wanted = 4;
    Vector both = typicality(known, counts.row(0)).cwiseProduct(typicality(known, counts.row(1)));
    both = (2 * counts.row(2).array() < counts.topRows(2).colwise().minCoeff().array()).select(both, 0);
    both(words).setZero();
    std::vector<int> columns = ranked(both);
    columns.resize(std::min<Eigen::Index>(wanted, (both.array() > 0).count()));
    const auto shared = static_cast<int>(columns.size());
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

/// A short phrase around one of the three words, in which all the others are its neighbours.
using Phrase = std::vector<int>;

/// The pack's phrase for each word, or none unless it has one for all three.
std::vector<Phrase> phrasesFor(const LanguagePack& pack, const WordVectors& known,
                               const std::vector<int>& words) {
    const QString name = "embeddings/contexts";
    const QStringList texts = pack.exampleRow(name, 6).mid(3, 3);
    std::vector<Phrase> phrases;
    for (const int row : {0, 1, 2}) {
        const Phrase& phrase = phrases.emplace_back(knownWords(known, texts[row]));
        const auto word = std::ranges::find(phrase, words[row]);
        if (word == phrase.end())
            return {};
        pack.requireOfExample(name, word - phrase.begin() <= 2 && phrase.end() - word <= 3);
    }
    return phrases;
}

std::vector<int> neighboursIn(const std::vector<Phrase>& phrases, const std::vector<int>& words) {
    std::vector<int> neighbours;
    for (const Phrase& phrase : phrases)
        for (const int word : phrase)
            if (std::ranges::count(words, word) == 0 && std::ranges::count(neighbours, word) == 0)
                neighbours.push_back(word);
    return neighbours;
}

/// The phrase with its word's neighbours framed, and an arrow to the counts that it adds to.
Node countedPhrase(const Theme& theme, const WordVectors& known, const Phrase& phrase, int word) {
    Nodes parts;
    for (const int one : phrase)
        parts.push_back(one == word
                            ? textOf(known.words[one], {wordSize::token, {}, true})
                            : chipOf(known.words[one], {.colour = theme.weight, .size = wordSize::token}));
    parts.push_back(space(4));
    // The space balances the arrow's label, so that the phrase is level with its row.
    parts.push_back(columnOf({rowOf({stepArrow(i18n("+1 each"), false, theme.weight)}), space(22)},
                             {.gap = 0, .centreOn = 0}));
    return rowOf(parts, {.gap = 8, .wraps = false});
}

} // namespace

void contexts(Page& page) {
    constexpr double rowHeight = 88;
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
    const std::vector<Phrase> phrases = phrasesFor(page.pack(), known, words);
    const std::vector<int> columns =
        phrases.empty() ? tellingNeighbours(known, counts, words) : neighboursIn(phrases, words);

    Table drawn{counts(Eigen::all, columns), known.labels(words), known.labels(columns)};
    drawn.working = [drawn](int row, int column) {
        return i18n("Times that %1 stood within two places of %2", inQuotes(drawn.columnLabels[column]),
                    inQuotes(drawn.rowLabels[row]));
    };
    const ColourScale countScale{.high = std::max(1.0F, drawn.values.maxCoeff())};
    const WordTable table(drawn, 0, {{96, rowHeight}, wordSize::token}, theme, countScale);
    const Matrix unitRows = drawn.values.array().colwise() / drawn.values.rowwise().norm().array().max(1);
    const Vector cosines = unitRows.row(0) * unitRows.transpose();
    const QString first = inQuotes(drawn.rowLabels[0], 14);
    const QString second = inQuotes(drawn.rowLabels[1], 14);

    const auto heading = [](const QString& name, const QString& note) {
        return columnOf({textOf(name, {wordSize::label, {}, true}), noteOf(note)}, {.gap = 0});
    };
    const auto besideRows = [&](const Node& name, const std::function<Node(int)>& partOf,
                                Qt::Alignment align) {
        Nodes parts{name, space(47)};
        for (const int row : {0, 1, 2})
            parts.push_back(atLeast({0, rowHeight}, partOf(row)).aligned(align));
        return columnOf(parts, {.gap = 0});
    };
    const auto phraseOf = [&](int row) { return countedPhrase(theme, known, phrases[row], words[row]); };
    const Node seen = phrases.empty() || page.isNarrow()
                          ? Node()
                          : besideRows(heading(i18n("neighbours in a text"), i18n("up to two places away")),
                                       phraseOf, Qt::AlignRight);
    const Node counted =
        columnOf({heading(i18n("counted over all the text"),
                          i18n("%1 chosen columns of %2", columns.size(), known.words.size())),
                  table.grid()},
                 {.gap = 14});
    page.show(rowOf({seen, counted}, {.gap = 18, .align = Qt::AlignBottom, .wraps = false}));

    page.setLegend(countScale);
    page.setNumbers({drawn.values.transpose(), drawn.columnLabels, drawn.rowLabels});
    const bool alike =
        known.vectors.row(words[0]).dot(known.vectors.row(words[1])) >= 0.5 && cosines[1] >= 0.7;
    page.setCaption(
        alike ? i18n("%1 and %2 turn up beside the same words, so their rows of counts are alike. The "
                     "embeddings on the last two pages were learned from such counts.",
                     first, second)
              : i18n("Each row counts a word’s neighbours. The more of them %1 and %2 share, the more alike "
                     "their rows are, and their embeddings too.",
                     first, second));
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
