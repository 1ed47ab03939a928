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

struct Company {
    std::vector<int> shown; ///< Some of the first word's alone, then some of both, then the second's.
    Span shared;            ///< Which of them are both words'.
};

Company companyOf(const std::vector<int>& first, const std::vector<int>& second) {
    constexpr int lines = 11;
    constexpr int mostShared = 7;
    const auto pick = [](const std::vector<int>& from, const std::vector<int>& other, bool inOther) {
        std::vector<int> picked = from;
        std::erase_if(picked, [&](int word) { return (std::ranges::count(other, word) > 0) != inOther; });
        return picked;
    };
    const std::vector<int> both = pick(first, second, true);
    Company company;
    const auto show = [&](const std::vector<int>& words, int count) {
        std::copy_n(words.begin(), std::min<std::size_t>(count, words.size()),
                    std::back_inserter(company.shown));
    };
    const int middle = std::min(static_cast<int>(both.size()), mostShared);
    show(pick(first, second, false), (lines - middle) / 2);
    company.shared = {static_cast<int>(company.shown.size()), middle};
    show(both, middle);
    show(pick(second, first, false), (lines - middle) / 2);
    return company;
}

/// Of a few everyday words, the one that is least like either of these.
int unrelatedTo(const WordVectors& known, const std::vector<int>& words) {
    return std::ranges::min(
        knownWords(known, known.language == "zh" ? "车 书 雨" : "monday door brother"), {}, [&](int other) {
            return (known.vectors(words, Eigen::all) * known.vectors.row(other).transpose()).maxCoeff();
        });
}

/// Two model-written sentences, with the two places on either side of a word shaded.
Node windowExample(Page& page, bool chinese) {
    constexpr int middle = 3;
    const Theme& theme = page.theme();
    std::vector<Nodes> rows;
    for (const QString line : {chinese ? "我 想 喝 茶 也 想 吃 饭" : "a cup of coffee with milk please",
                               chinese ? "他 不 喝 酒 也 不 抽 烟" : "a cup of tea with sugar please"}) {
        Nodes& row = rows.emplace_back();
        for (const QString& word : line.split(' ')) {
            const auto distance = std::abs(std::ssize(row) - middle);
            row.push_back(atLeast({64, 0}, textOf(word, {wordSize::token,
                                                         distance == 0  ? theme.weight
                                                         : distance > 2 ? theme.muted
                                                                        : theme.text,
                                                         distance == 0})));
        }
    }
    for (const int first : {middle - 2, middle + 1})
        page.add(shade(Anchor(rows[0][first]) | rows[1][first] | rows[0][first + 1] | rows[1][first + 1],
                       theme.weight));
    return columnOf({noteOf(i18n("neighbours (shaded) are two places to either side, for example:"), 800),
                     gridOf(rows, {.columnGap = 16, .rowGap = 4})},
                    {.gap = 12});
}

} // namespace

void contexts(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const bool chinese = known.language == "zh";
    const std::vector<int> pair{
        chooseWords(page, known, controls::firstWord, chinese ? "茶" : "coffee", 1, 1)[0],
        chooseWords(page, known, controls::secondWord, chinese ? "酒" : "tea", 1, 1)[0]};
    const std::vector<int> words{pair[0], pair[1], unrelatedTo(known, pair)};
    Matrix counts(3, known.words.size());
    for (const int row : {0, 1, 2})
        counts.row(row) = known.neighbourCounts(words[row]);
    const Company company = companyOf(typicalNeighbours(known, counts.row(0), pair),
                                      typicalNeighbours(known, counts.row(1), pair));
    std::vector<int> columns = company.shown;
    for (const int neighbour : typicalNeighbours(known, counts.row(2), words))
        if (columns.size() < company.shown.size() + 2 && std::ranges::count(columns, neighbour) == 0)
            columns.push_back(neighbour);

    const Table drawn{counts(Eigen::all, columns), known.labels(words), known.labels(columns)};
    WordTable table(
        drawn, 0, {{chinese ? 54.0 : 0.0, 52}, chinese ? wordSize::label : wordSize::number},
        [&](int row, int column) {
            const double share = drawn.values(row, column) / std::max(1.0F, drawn.values.row(row).maxCoeff());
            return ColourScale{}.colour(theme, std::sqrt(share));
        },
        [&](int row, int column) {
            return i18n("Times that %1 stood within two places of %2", inQuotes(drawn.columnLabels[column]),
                        inQuotes(drawn.rowLabels[row]));
        });
    const double alike = cosine(known.vectors.row(words[0]), known.vectors.row(words[1]));
    Nodes cosines;
    for (const int row : {1, 2})
        cosines.push_back(
            textOf(
                QString("cos(%1, %2) = %3")
                    .arg(drawn.rowLabels[0], drawn.rowLabels[row],
                         formatNumber(cosine(known.vectors.row(words[0]), known.vectors.row(words[row])), 2)),
                {wordSize::token, row == 1 ? theme.weight : theme.muted, row == 1})
                .answers({.tip = cosineWorking(known, known.vectors, words[0], words[row])}));
    page.show(columnOf({windowExample(page, chinese), space(4, 16),
                        paragraphOf(i18n("how often each neighbour was seen, in all the sentences"),
                                    {wordSize::label, {}, true}, 900),
                        table.grid(), stepArrow(i18n("all the counts, compressed into vectors")),
                        rowOf(cosines, {.gap = 60})},
                       {.gap = 10}));
    if (company.shared.count > 0) {
        page.add(outline(Anchor(table.cell(0, company.shared.first)) | table.cell(1, company.shared.last()),
                         accent(theme, 2), false, 0));
        page.addFootnote(i18n("framed: neighbours typical of both"));
    }

    page.setNumbers({drawn.values.topLeftCorner(2, company.shown.size()).transpose(),
                     known.labels(company.shown), known.labels(pair)});
    const QString first = inQuotes(drawn.rowLabels[0], 14);
    const QString second = inQuotes(drawn.rowLabels[1], 14);
    page.setCaption(alike >= 0.5 && company.shared.count >= 2
                        ? i18n("%1 and %2 turn up beside the same words, so their vectors come out alike, "
                               "with cosine %3. No one had to say what they mean.",
                               first, second, formatNumber(alike, 2))
                        : i18n("The more neighbours two words share, the more alike their vectors come out. "
                               "For %1 and %2, all the counts together give cosine %3.",
                               first, second, formatNumber(alike, 2)));
    page.setNotes(
        i18n("A word’s meaning shows in the company it keeps. We counted the words within two places of each "
             "word, scored each count by how far it exceeds chance (positive pointwise mutual information), "
             "and compressed the scores to 64 numbers with an SVD. Word2vec reaches similar vectors by "
             "predicting neighbours. The table shows some typical neighbours of each word, darker for the "
             "larger counts of a row; the cosine rests on all of them. The third word is there for contrast. "
             "Opposites such as hot and cold also come out similar."));
}

} // namespace attnlab::lessons::embeddings
