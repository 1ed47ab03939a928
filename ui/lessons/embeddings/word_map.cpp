// A handful of words, projected on the plane that keeps most of their spread.

#include "ui/figures/parts/chart.h"
#include "ui/lessons/common/numbers.h"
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

Axis axisAround(const QList<QPointF>& points, double (QPointF::*coordinate)() const, double margin) {
    const auto [first, last] = std::ranges::minmax_element(points, {}, coordinate);
    const double low = std::invoke(coordinate, *first);
    const double high = std::invoke(coordinate, *last);
    return {.low = low - margin * (high - low), .high = high + margin * (high - low), .hidden = true};
}

/// The free place nearest to a point, searching outwards in rings.
std::optional<QRectF> placeLabel(QPointF point, QSizeF size, const QRectF& area, const QList<QRectF>& taken) {
    for (int ring = 0; ring < 12; ++ring) {
        for (const int hour : {0, 6, 3, 9, 1, 5, 7, 11, 2, 4, 8, 10}) {
            const double gap = 9 + 12 * ring;
            const QPointF offset(std::cos(hour * M_PI / 6) * (size.width() / 2 + gap),
                                 std::sin(hour * M_PI / 6) * (size.height() / 2 + gap));
            const QRectF place = rectAround(point + offset, size.width(), size.height());
            if (area.contains(place) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); }))
                return place;
        }
    }
    return std::nullopt;
}

struct WordGroup {
    QString name;
    QString words;
    QColor colour;
};

/// Model-labelled.
QList<WordGroup> wordGroups(const WordVectors& known, const Theme& theme) {
    if (known.language == "zh")
        return {{i18n("animals"), "猫 狗 兔 鸟 熊", theme.weight},
                {i18n("seasons"), "春 夏 秋 冬", theme.positive},
                {i18n("family"), "爸 妈 哥 姐 弟", theme.key},
                {i18n("numerals"), "三 五 六 八 十", theme.query},
                {i18n("the body"), "腿 脚 肩 臂", theme.value}};
    return {{i18n("days"), "monday friday sunday tuesday", theme.weight},
            {i18n("colours"), "red blue green white", theme.positive},
            {i18n("family"), "mother father sister brother", theme.key},
            {i18n("numerals"), "three five six ten", theme.query},
            {i18n("foods"), "bread cheese rice meat", theme.value},
            {i18n("cities"), "boston london paris tokyo", theme.negative}};
}

struct MappedWord {
    int index = 0;
    QColor colour;
};

/// The points' convex hull, `margin` wider all round.
QPainterPath outlineAround(const QList<QPointF>& points, double margin) {
    constexpr int directions = 72;
    QPolygonF outline;
    for (int i = 0; i < directions; ++i) {
        const QPointF outwards(std::cos(2 * M_PI * i / directions), std::sin(2 * M_PI * i / directions));
        const auto along = [&](QPointF point) { return QPointF::dotProduct(point, outwards); };
        outline << std::ranges::max(points, {}, along) + margin * outwards;
    }
    QPainterPath path;
    path.addPolygon(outline);
    path.closeSubpath();
    return path;
}

/// A tinted patch for each group, and a key to the colours along the top of `area`.
void drawWordGroups(Page& page, const QRectF& area, const QList<WordGroup>& groups,
                    const std::vector<MappedWord>& words, const QList<QPointF>& places) {
    const Slots key = Slots::fit(area.left(), area.right(), static_cast<int>(groups.size()), 1, 150);
    for (const int index : key.indices()) {
        const WordGroup& group = groups[index];
        QList<QPointF> members;
        for (std::size_t i = 0; i < words.size(); ++i)
            if (words[i].colour == group.colour)
                members << places[i];
        page.part("group", index)
            .add(PathMark{outlineAround(members, 42), {.fill = withAlpha(group.colour, 0.11)}});
        drawBadge(page.part("group name", index), group.name, {key.centre(index), area.top() + 24},
                  group.colour);
    }
}

void drawWordMap(Page& page, const QRectF& area, const WordVectors& known, const QList<WordGroup>& groups,
                 const std::vector<MappedWord>& words, const Projection& projection,
                 const std::function<Edit(int word)>& click) {
    drawPanel(page.part("map"), area);
    const ChartLayout chart{area.adjusted(10, 46, -10, -10), axisAround(projection.points, &QPointF::x, 0.12),
                            axisAround(projection.points, &QPointF::y, 0.13)};
    QList<QPointF> places;
    for (const QPointF& point : projection.points)
        places << chart.map(point);
    drawWordGroups(page, area, groups, words, places);
    // The searched word is last, and its nearest come just before it.
    for (int rank = 0; rank < nearestOnMap; ++rank)
        drawLine(page.part("near", rank), {places.last(), places[places.size() - 2 - rank]},
                 {.stroke = words.back().colour, .width = 2});
    QList<QRectF> taken;
    for (std::size_t i = 0; i < words.size(); ++i) {
        drawCircle(page.part("point", words[i].index), places[i], 6, {.fill = words[i].colour});
        taken << rectAround(places[i], 13, 13);
    }
    // Backwards, so that the searched word and its neighbours are served first.
    for (auto i = std::ssize(words) - 1; i >= 0; --i) {
        const bool searched = i == std::ssize(words) - 1;
        const Part part = page.part("label", words[i].index);
        const QString& word = known.words[words[i].index];
        const TextStyle style{searched                 ? 30
                              : known.language == "zh" ? 26
                                                       : textSize::token,
                              words[i].colour, searched};
        const QPointF point = places[i];
        if (searched) {
            drawCircle(page.part("ring"), point, 12, {.stroke = words[i].colour, .width = 2.5});
            taken << rectAround(point, 26, 26);
        }
        const auto place =
            placeLabel(point, {textWidth(word, style) + 8, style.size * 1.25}, chart.plot, taken);
        if (!place)
            continue;
        const QPointF edge(std::clamp(point.x(), place->left(), place->right()),
                           std::clamp(point.y(), place->top(), place->bottom()));
        if (QLineF(point, edge).length() > 14)
            drawLine(part.sub("leader"), {point, edge},
                     {.stroke = withAlpha(words[i].colour, 0.4), .width = 1});
        drawLabel(part, word, place->center(), style);
        part.add(Hotspot{.area = *place, .click = click(words[i].index)});
        taken << *place;
    }
}

} // namespace

void wordMap(Page& page) {
    const Theme& theme = page.theme();
    const WordVectors& known = wordVectors(page);
    const bool chinese = known.language == "zh";
    const int searched =
        chooseWords(page, known, "search", i18n("Search"), chinese ? "猫" : "monday", 1, 1)[0];
    const bool random = page.choice("vectors", i18n("Vectors"), {i18n("trained"), i18n("random")}) == 1;
    const Matrix vectors = random ? randomRows(known.vectors.rows(), known.vectors.cols()) : known.vectors;
    const Vector cosines = vectors.row(searched) * vectors.transpose();
    std::vector<int> nearest = ranked(cosines);
    std::erase(nearest, searched);

    const QList<WordGroup> groups = wordGroups(known, theme);
    std::vector<MappedWord> words;
    for (const WordGroup& group : groups)
        for (const int word : knownWords(known, group.words))
            words.push_back({word, group.colour});
    const auto bringForward = [&](int word) {
        const auto old = std::ranges::find(words, word, &MappedWord::index);
        const QColor colour = old == words.end() ? theme.text : old->colour;
        std::erase_if(words, [word](const MappedWord& other) { return other.index == word; });
        words.push_back({word, colour});
    };
    for (int rank = 0; rank < nearestOnMap; ++rank)
        bringForward(nearest[rank]);
    bringForward(searched);
    std::vector<int> indices;
    for (const MappedWord& word : words)
        indices.push_back(word.index);
    const Projection projection = principalPlane(vectors(indices, Eigen::all));
    const auto search = [&](int word) { return setControl("search." + known.language, known.words[word]); };
    drawWordMap(page, {40, 84, 820, 526}, known, groups, words, projection, search);

    const QString quoted = inQuotes(known.words[searched], 14);
    drawLabel(page.part("heading"), i18n("Nearest to %1", quoted), {1065, 104}, {24, {}, true});
    drawLabel(page.part("measure"), i18n("cosine, in all %1 dimensions", vectors.cols()), {1065, 136},
              {18, theme.muted});
    Table table{Matrix(nearestShown, 1)};
    for (int rank = 0; rank < nearestShown; ++rank) {
        const Part part = page.part("rank", rank);
        const QRectF bar(1020, 172 + 55 * rank, 170 * cosines[nearest[rank]], 32);
        table.rowLabels << known.words[nearest[rank]];
        table.values(rank, 0) = cosines[nearest[rank]];
        drawLabel(part.sub("word"), table.rowLabels[rank], leftOf(bar, 12), {textSize::token}, Qt::AlignRight,
                  136);
        drawBox(part, bar, {.fill = random ? theme.muted : theme.weight}, 3);
        drawLabel(part.sub("cosine"), formatNumber(table.values(rank, 0), 2), rightOf(bar, 8),
                  {textSize::label, theme.muted}, Qt::AlignLeft);
        part.add(Hotspot{.area = QRectF(880, bar.top(), 360, bar.height()), .click = search(nearest[rank])});
    }

    page.setNumbers(table);
    page.addFootnote(random ? i18n("shown now: random vectors")
                            : i18n("words and groups: listed beforehand by a language model"));
    page.setCaption(
        random ? i18n("Before learning, the vectors are random: the groups are scattered, and the nearest "
                      "word to %1 is %2 by pure chance. This flat view (PCA) keeps %3 of the variance.",
                      quoted, inQuotes(table.rowLabels[0], 14), formatPercent(projection.kept))
               : i18n("Words of a kind gather, though the vectors never saw these labels. Of %4 words, "
                      "the nearest to %1 is %2. This flat view (PCA) keeps %3 of the variance.",
                      quoted, inQuotes(table.rowLabels[0], 14), formatPercent(projection.kept),
                      known.words.size()));
    page.setNotes(
        i18n("The vectors have 64 dimensions and the page has two. Principal component analysis finds the "
             "plane in which the words shown spread out most, and the rest is lost, so two words can look "
             "close here and not be. The list on the right uses all the dimensions. Switch to random vectors "
             "to see what a table looks like before training: the same words and the same method, and no "
             "structure. Click any word to search for it."));
}

} // namespace attnlab::lessons::embeddings
