// A handful of words, projected on the plane that keeps most of their spread.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/word_vectors.h"
#include "ui/page/drawing.h"

#include <Eigen/Eigenvalues>
#include <QtMath>

#include <random>

namespace attnlab::lessons::embeddings {
namespace {

constexpr int nearestShown = 8;
constexpr int nearestOnMap = 3;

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

/// The points' convex hull, `margin` wider all round.
QList<QPointF> outlineAround(const QList<QPointF>& points, double margin) {
    constexpr int directions = 72;
    QList<QPointF> outline;
    for (int i = 0; i < directions; ++i) {
        const QPointF outwards(std::cos(2 * M_PI * i / directions), std::sin(2 * M_PI * i / directions));
        const auto along = [&](QPointF point) { return QPointF::dotProduct(point, outwards); };
        outline << std::ranges::max(points, {}, along) + margin * outwards;
    }
    return outline;
}

/// The direction on the page, of length 1, that leads away from the rest of a group.
QPointF wayOut(const Plane& plane, const QList<QPointF>& group, QPointF from) {
    QPointF way(0.01, 0);
    for (const QPointF other : group)
        if (const QPointF away = plane.map(from) - plane.map(other); !away.isNull())
            way += away / std::hypot(away.x(), away.y());
    return way / std::hypot(way.x(), way.y());
}

/// The searched word is the last.
Node mapOf(const std::vector<MappedWord>& words, const QList<WordGroup>& groups, bool named) {
    QPolygonF points;
    for (const MappedWord& word : words)
        points << word.at;
    const QRectF spread = points.boundingRect();
    const double margin = 0.045 * spread.width();
    const QRectF data = spread.adjusted(-3.6 * margin, -3 * margin, 3.6 * margin, 3 * margin);
    return planeOf(
        data, {{640, 380}, {900, 620}},
        [=](Plane& plane) {
            const auto colourOf = [&](int group) {
                return group < 0 ? plane.theme().text : accent(plane.theme(), group);
            };
            std::vector<QList<QPointF>> members(groups.size());
            for (const MappedWord& word : words)
                if (word.group >= 0)
                    members[word.group] << word.at;
            for (int group = 0; group < groups.size(); ++group)
                plane.polygon(outlineAround(members[group], margin),
                              {.fill = withAlpha(colourOf(group), named ? 0.13 : 0.05)});
            plane.dot(words.back().at, withAlpha(colourOf(words.back().group), 0.35), 11);
            for (const MappedWord& word : words)
                plane.dot(word.at, colourOf(word.group), 5);
            for (auto word = words.rbegin(); word != words.rend(); ++word) {
                const QColor colour = colourOf(word->group);
                // On the page, where the two axes have one scale.
                const QPointF dot = plane.map(word->at);
                const QPointF way =
                    word->group < 0 ? QPointF(1, 0) : wayOut(plane, members[word->group], word->at);
                const QPointF end = plane.unmapper()(dot + plane.metrics()(named ? 20 : 0) * way);
                plane.line({word->at, end}, {.stroke = colour, .width = 1});
                plane.label(textOf(word->text, {word->text.size() == 1 ? wordSize::token : wordSize::label,
                                                colour, word == words.rbegin()})
                                .onClick(word->click),
                            end, {way.x(), -way.y()});
            }
        },
        true);
}

Node keyOf(const Theme& theme, const QList<WordGroup>& groups, const QString& ungrouped) {
    Nodes entries;
    const auto add = [&](const QString& name, const QColor& colour) {
        entries.push_back(rowOf({blockOf({}, colour, {.size = {14, 14}, .solid = true}),
                                 textOf(name, {wordSize::note, theme.muted})},
                                {.gap = 6, .wraps = false}));
    };
    for (int group = 0; group < groups.size(); ++group)
        add(groups[group].name, accent(theme, group));
    if (!ungrouped.isEmpty())
        add(ungrouped, theme.text);
    return flowOf(entries, 18);
}

} // namespace

void wordMap(Page& page) {
    const Theme& theme = page.theme();
    const auto held = wordVectors(page);
    const WordVectors& known = *held;
    const QString initial = exampleWords(page, known, "embeddings/map", 1);
    const int searched = chooseWords(page, known, controls::search, initial, 1, 1)[0];
    const bool random = page.control(controls::vectors) == "random";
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
    const bool grouped = std::ranges::count(words, searched, &MappedWord::index) > 0;
    for (int rank = 0; rank < (grouped ? 1 : nearestOnMap); ++rank)
        bringForward(nearest[rank]);
    bringForward(searched);
    std::vector<int> indices;
    for (const MappedWord& word : words)
        indices.push_back(word.index);
    const Projection projection = principalPlane(vectors(indices, Eigen::all));
    for (int i = 0; i < std::ssize(words); ++i)
        words[i] = {indices[i], words[i].group, known.words[indices[i]], search(indices[i]),
                    projection.points[i]};

    nearest.resize(nearestShown);
    const Table table{cosines(nearest).transpose(), known.labels(nearest)};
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
    const bool anyUngrouped = std::ranges::count(words, -1, &MappedWord::group) > 0;
    page.show(rowOf({columnOf({mapOf(words, groups, !random),
                               keyOf(theme, groups, anyUngrouped ? i18n("in no group") : QString())},
                              {.gap = 14})
                         .grows(4),
                     panelOf(columnOf({textOf(i18n("Nearest to %1", quoted), {wordSize::label, {}, true}),
                                       noteOf(i18n("cosine, in all %1 dimensions", vectors.cols())),
                                       rankedBarsOf(bars, 1, 150)},
                                      {.gap = 8}),
                             {.colour = mix(theme.rule, theme.muted, 0.2), .padding = 12})}));

    if (random)
        page.setTitle(i18n("Embedding space before learning: no order at all"));
    page.setNumbers(table);
    page.addFootnote(i18n("PCA keeps %1 of the variance", formatPercent(projection.kept)));
    page.addFootnote(random ? i18n("shown now: random vectors") : i18n("groups listed beforehand"));
    page.setHint(i18n("Click a word"));
    page.setCaption(
        random ? i18n("Before any learning, vectors are random: the groups are scattered, and "
                      "the nearest word to %1 is %2 by pure chance.",
                      quoted, inQuotes(table.rowLabels[0], 14))
               : i18n("Each dot is a word’s embedding, seen flat. Words of a kind gather, though "
                      "the vectors never saw these labels. Before flattening, the nearest to %1 is %2.",
                      quoted, inQuotes(table.rowLabels[0], 14)));
    page.setNotes(i18n("The vectors have 64 dimensions and the page has two. Principal component analysis "
                       "finds the plane in which the words shown spread out most, and the rest is lost, so "
                       "two words can look close here and not be. The list uses all the dimensions, and ends "
                       "on an unrelated word for comparison. Random vectors show what a table looks like "
                       "before training: the same words and the same method, and no structure. The words and "
                       "their groups are model-written."));
}

} // namespace attnlab::lessons::embeddings
