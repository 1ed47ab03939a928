// A handful of words, projected on the plane that keeps most of their spread.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/word_vectors.h"
#include "ui/page/drawing.h"

#include <Eigen/Eigenvalues>
#include <QLineF>
#include <QtMath>

#include <random>

namespace attnlab::lessons::embeddings {
namespace {

constexpr int nearestExported = 8;
constexpr int nearestShown = 4;

struct Projection {
    QList<QPointF> points;
    double kept = 0; ///< The share of the variance.
};

Projection principalPlane(const Matrix& rows) {
    const Eigen::MatrixXf centred = rows.rowwise() - rows.colwise().mean();
    // With few words and many dimensions, the words' own products are the smaller problem.
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(centred * centred.transpose());
    const Eigen::VectorXf& variances = solver.eigenvalues();
    Eigen::MatrixXf plane = solver.eigenvectors().rightCols(2) * variances.tail(2).cwiseSqrt().asDiagonal();
    for (const int axis : {0, 1})
        if (plane(0, axis) > 0) // The signs are arbitrary; this keeps the map from flipping.
            plane.col(axis) *= -1;
    Projection projection{.kept = variances.tail(2).sum() / variances.sum()};
    for (int row = 0; row < plane.rows(); ++row)
        projection.points << QPointF(plane(row, 1), plane(row, 0));
    return projection;
}

/// Unit rows like those that training starts from, the same on every platform.
Matrix randomRows(Eigen::Index rows, Eigen::Index columns) {
    std::mt19937 random(1);
    Matrix values(rows, columns);
    std::generate_n(values.data(), values.size(), [&] { return static_cast<float>(random() % 2001) - 1000; });
    return values.rowwise().normalized();
}

struct WordGroup {
    QString name;
    QString words;
};

QList<WordGroup> wordGroups(const LanguagePack& pack, const WordVectors& known) {
    const QString name = "embeddings/map groups";
    QList<WordGroup> groups;
    for (const QStringList& row : pack.exampleRows(name, 2, 3)) {
        pack.requireOfExample(name, !knownWords(known, row[2]).empty());
        groups << WordGroup{PackText{row[0], row[1]}.shown(), row[2]};
    }
    return groups;
}

struct MappedWord {
    int index = 0;
    int group = -1;
    QString text;
    Edit click;
    QPointF at;
};

/// The points' convex hull on the page, widened by an ellipse with these radii, in the plane's coordinates.
QPolygonF outlineAround(const Plane& plane, const QList<QPointF>& points, QSizeF radii) {
    constexpr int directions = 72;
    QPolygonF outline;
    for (int i = 0; i < directions; ++i) {
        const QPointF outwards(std::cos(2 * M_PI * i / directions), std::sin(2 * M_PI * i / directions));
        const auto along = [&](QPointF point) { return QPointF::dotProduct(plane.map(point), outwards); };
        const QPointF reach(radii.width() * outwards.x(), radii.height() * outwards.y());
        const QPointF margin =
            QPointF(radii.width() * reach.x(), radii.height() * reach.y()) / std::hypot(reach.x(), reach.y());
        outline << plane.unmapper()(plane.map(std::ranges::max(points, {}, along)) + margin);
    }
    return outline;
}

/// Where each word's label starts, on the page: evenly round its group, leaving the top for the group's name.
QList<QPointF> ringAround(const Plane& plane, const QList<QPointF>& group) {
    QPolygonF dots;
    for (const QPointF point : group)
        dots << plane.map(point);
    const QRectF spread = dots.boundingRect();
    const QSizeF radii = spread.size() / 2 + QSizeF(30, 26) * plane.metrics().zoom;
    QList<QPointF> ring(dots.size());
    for (int k = 0; k < dots.size(); ++k) {
        const double angle = 2 * M_PI * (k + 1) / static_cast<double>(dots.size() + 1);
        ring[k] =
            spread.center() + QPointF(radii.width() * std::sin(angle), -radii.height() * std::cos(angle));
    }
    // Two lines that cross are shorter once their ends are swapped.
    const auto length = [&](int dot, int place) { return QLineF(dots[dot], ring[place]).length(); };
    for (int round = 0; round < dots.size(); ++round)
        for (int a = 0; a < dots.size(); ++a)
            for (int b = 0; b < a; ++b)
                if (length(a, b) + length(b, a) < length(a, a) + length(b, b))
                    std::swap(ring[a], ring[b]);
    return ring;
}

/// The searched word is the last. It is marked unless the map is `alone`, without its list.
Node mapOf(const std::vector<MappedWord>& words, const QList<WordGroup>& groups, bool named, bool alone) {
    QPolygonF points;
    // A group's patch holds its labels too. The margins are those of the least drawing, and grow with it.
    std::vector<QSizeF> patches(groups.size(), {0, 62});
    QSizeF patch = patches[0];
    for (const MappedWord& word : words) {
        points << word.at;
        if (word.group < 0)
            continue;
        QSizeF& own = patches[word.group];
        own = own.expandedTo({std::min(LineWidth(word.text).at(wordSize::label), 96.0) + 50, 0});
        patch = patch.expandedTo(own);
    }
    const QSizeF least(700, 440);
    const QSizeF most(alone ? 1150 : 900, 620);
    constexpr double forName = 24;
    const QRectF spread = points.boundingRect();
    const double across = spread.width() / (least.width() - 2 * patch.width());
    const double up = spread.height() / (least.height() - 2 * patch.height() - forName);
    const QRectF data = spread.adjusted(-across * patch.width(), -up * patch.height(), across * patch.width(),
                                        up * (patch.height() + forName));
    return planeOf(
        data, {least, most},
        [=](Plane& plane) {
            const auto colourOf = [&](int group) {
                // The encoder's and the decoder's colours come last.
                constexpr int accents[] = {4, 2, 3, 6, 5, 7, 0, 1};
                return group < 0 ? plane.theme().text
                                 : accent(plane.theme(), accents[group % std::ssize(accents)]);
            };
            std::vector<QList<QPointF>> members(groups.size());
            for (const MappedWord& word : words)
                if (word.group >= 0)
                    members[word.group] << word.at;
            for (int group = 0; named && group < groups.size(); ++group) {
                const QPolygonF outline =
                    outlineAround(plane, members[group], QSizeF(16, 16) * plane.metrics().zoom);
                plane.polygon(outline, {.fill = withAlpha(colourOf(group), 0.18)});
                plane.label(blockOf(groups[group].name, colourOf(group),
                                    {.size = {0, 0}, .solid = true, .textSize = wordSize::label}),
                            plane.unmapper()(topOf(plane.map(outline.boundingRect()), plane.metrics()(12))),
                            {0, 1});
            }
            if (!alone)
                plane.dot(words.back().at, withAlpha(colourOf(words.back().group), 0.35), 11);
            for (const MappedWord& word : words)
                plane.dot(word.at, colourOf(word.group), 5);
            for (auto word = words.rbegin(); word != words.rend(); ++word) {
                const QColor colour = colourOf(word->group);
                // On the page, where the two axes have one scale.
                QPointF start = plane.map(word->at);
                QPointF way(1, 0);
                if (named && word->group >= 0) {
                    const QList<QPointF>& group = members[word->group];
                    start = ringAround(plane, group)[group.indexOf(word->at)];
                    way = start - plane.map(QPolygonF(group).boundingRect().center());
                }
                const QPointF end = plane.unmapper()(start);
                plane.line({word->at, end}, {.stroke = colour, .width = 1});
                plane.label(textOf(word->text, {word->text.size() == 1 ? wordSize::token : wordSize::label,
                                                colour, !alone && word == words.rbegin()})
                                .onClick(word->click),
                            end, {way.x(), -way.y()});
            }
        },
        true);
}

} // namespace

void wordMap(Page& page) {
    const Theme& theme = page.theme();
    const auto held = wordVectors(page);
    const WordVectors& known = *held;
    // Format 1 opened on the example's first word.
    const int opening = keepsFirstDefaults(page)
                            ? 0
                            : static_cast<int>(page.pack().exampleRow("embeddings/map", 1).size()) - 1;
    const QString initial = exampleWords(page, known, "embeddings/map", 1, opening);
    const int searched = chooseWords(page, known, controls::search, initial, 1, 1)[0];
    const bool random = page.control(controls::vectors) == "random";
    const bool asked = keepsFirstDefaults(page) || known.words[searched] != initial;
    const bool alone = page.control(controls::mapShown, {.initial = asked ? "nearest" : "map"}) == "map";
    const Matrix vectors = random ? randomRows(known.vectors.rows(), known.vectors.cols()) : known.vectors;
    const Vector cosines = vectors.row(searched) * vectors.transpose();
    std::vector<int> nearest = ranked(cosines);
    std::erase(nearest, searched);
    const auto search = [&](int word) { return controls::search.at(known.language).set(known.words[word]); };

    const QList<WordGroup> groups = wordGroups(page.pack(), known);
    std::vector<MappedWord> words;
    for (int group = 0; group < groups.size(); ++group)
        for (const int word : knownWords(known, groups[group].words))
            words.push_back({word, group});
    const int distant = std::ranges::min(words, {}, [&](const MappedWord& word) {
                            return std::abs(cosines[word.index]);
                        }).index;
    const auto bringForward = [&](int word) {
        const auto old = std::ranges::find(words, word, &MappedWord::index);
        const int group = old == words.end() ? -1 : old->group;
        std::erase_if(words, [word](const MappedWord& other) { return other.index == word; });
        words.push_back({word, group});
    };
    for (int rank = 0; rank < nearestShown; ++rank)
        bringForward(nearest[rank]);
    bringForward(searched);
    std::vector<int> indices;
    for (const MappedWord& word : words)
        indices.push_back(word.index);
    const Projection projection = principalPlane(vectors(indices, Eigen::all));
    for (int i = 0; i < std::ssize(words); ++i)
        words[i] = {indices[i], words[i].group, known.words[indices[i]], search(indices[i]),
                    projection.points[i]};

    nearest.resize(nearestExported);
    const Table table{cosines(nearest).transpose(), known.labels(nearest)};
    nearest.resize(nearestShown);
    nearest.push_back(distant);
    std::vector<RankedBar> bars;
    for (const int word : nearest) {
        bars.push_back({.name = known.words[word],
                        .value = cosines[word],
                        .text = formatNumber(cosines[word], 2),
                        .colour = word == distant ? theme.muted : theme.weight,
                        .strong = bars.empty(),
                        .click = search(word),
                        .working = cosineWorking(known, vectors, searched, word)});
    }
    bars.insert(bars.end() - 1, {.name = "…", .colour = theme.background, .strong = true});
    const QString quoted = inQuotes(known.words[searched], 14);
    page.show(
        rowOf({mapOf(words, groups, !random, alone).grows(4),
               alone ? Node()
                     : panelOf(columnOf({textOf(i18n("Nearest to %1", quoted), {wordSize::label, {}, true}),
                                         noteOf(i18n("cosine, in all %1 dimensions", vectors.cols())),
                                         rankedBarsOf(bars, 1, 150)},
                                        {.gap = 8}),
                               {.colour = mix(theme.rule, theme.muted, 0.2), .padding = 12})}));

    if (random)
        page.setTitle(i18n("Embedding space before learning: no order at all"));
    page.setNumbers(table);
    page.addFootnote(i18n("PCA keeps %1 of the variance", formatPercent(projection.kept)));
    if (random)
        page.addFootnote(i18n("shown now: random vectors"));
    page.setHint(i18n("Click a word"));
    page.setCaption(
        random ? i18n("Before any learning, vectors are random: the groups are scattered, and "
                      "the nearest word to %1 is %2 by pure chance.",
                      quoted, inQuotes(table.rowLabels[0], 14))
        : alone
            ? i18n("Each dot is one word’s embedding, flattened from %1 dimensions to two. Words of a kind "
                   "gather, though the groups played no part in training.",
                   vectors.cols())
            : i18n("Each dot is an embedding, seen flat. Words of a kind gather, though the groups played "
                   "no part in training. Before flattening, the nearest to %1 is %2.",
                   quoted, inQuotes(table.rowLabels[0], 14)));
    page.setNotes(i18n("The vectors have 64 dimensions and the page has two. Principal component analysis "
                       "finds the plane in which the words shown spread out most, and the rest is lost, so "
                       "two words can look close here and not be. The list uses all the dimensions, and ends "
                       "on an unrelated word for comparison. Random vectors show what a table looks like "
                       "before training: the same words and the same method, and no structure. The words and "
                       "their groups are model-written."));
}

} // namespace attnlab::lessons::embeddings
