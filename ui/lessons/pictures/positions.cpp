// What the learned positions know of the grid.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"
#include "ui/library/library.h"

#include <random>

namespace attnlab::lessons::pictures {
namespace {

const ColourScale cosineScale = ColourScale::signedUpTo(1);

/// The four other positions that are most alike.
std::vector<int> mostAlike(const Matrix& likeness, int patch) {
    std::vector<int> order = ranked(likeness.row(patch));
    std::erase(order, patch);
    order.resize(std::min<std::size_t>(4, order.size()));
    return order;
}

bool touch(const Sight& sight, int a, int b) {
    return sight.distance(a, b) < 1.5;
}

/// The one nearest the middle among those whose most alike positions are most nearly the four beside it.
int tellingPosition(const Sight& sight, const Matrix& likeness) {
    const int middle = sight.rows() / 2 * sight.columns() + sight.columns() / 2;
    Vector merits(sight.patches());
    for (int patch = 0; patch < sight.patches(); ++patch) {
        double distances = sight.distance(patch, middle) / sight.columns();
        for (const int other : mostAlike(likeness, patch))
            distances += sight.distance(patch, other);
        merits(patch) = static_cast<float>(-distances);
    }
    return largestAt(merits);
}

/// A bar for each position, in the order in which the model reads them.
Node likenessBars(const Sight& sight, const Vector& likeness, int chosen, const std::vector<int>& marked) {
    return sketchOf({600, 350}, [=](const Part& part, const QRectF& whole, const Metrics& metrics) {
        const Theme& theme = part.theme();
        QRectF box = whole;
        const QRectF numbers = takeBottom(box, metrics(30));
        takeTop(box, metrics(30));
        const double pitch = box.width() / sight.patches();
        const double unit = box.height() / (1 - std::min(0.0F, likeness.minCoeff())), zero = box.top() + unit;
        const int rowsPerNumber = 1 + sight.rows() / 9;
        for (int row = 0; row < sight.rows(); ++row) {
            const double left = box.left() + pitch * row * sight.columns();
            QPainterPath band;
            band.addRect(left, box.top(), pitch * sight.columns(), box.height());
            if (row % 2 == 0)
                part.add(PathMark{band, {.fill = theme.panel}});
            if (row % rowsPerNumber == 0)
                drawLabel(part, asText(row * sight.columns() + 1), {left, numbers.center().y()},
                          {metrics.text(wordSize::number), theme.muted}, Qt::AlignLeft);
        }
        for (int patch = 0; patch < sight.patches(); ++patch) {
            const double left = box.left() + pitch * patch, top = zero - unit * likeness(patch);
            const QRectF bar =
                QRectF(QPointF(left + 0.08 * pitch, top), QPointF(left + 0.92 * pitch, zero)).normalized();
            drawBox(part, bar,
                    {.fill = theme.tint(likeness(patch) < 0 ? theme.negative : theme.positive,
                                        0.3 + 0.7 * std::abs(likeness(patch)))},
                    1);
            if (patch == chosen)
                drawLabel(part, asText(patch + 1), topOf(bar, metrics(16)),
                          {metrics.text(wordSize::label), {}, true});
            if (std::ranges::count(marked, patch) > 0)
                drawCircle(part, topOf(bar, metrics(9)), metrics(4.5), {.fill = theme.text});
        }
    });
}

/// For three positions across the picture, how like it each other is. Each map frames its own position.
Nodes threeMaps(const Sight& sight, const Matrix& likeness, double side) {
    const QSizeF size = QSizeF(sight.columns(), sight.rows()).scaled(side, side, Qt::KeepAspectRatio);
    const auto three = [](int count) { return QList{count / 6, count / 2, count - 1 - count / 6}; };
    Nodes maps;
    for (int i = 0; i < 3; ++i) {
        const int row = three(sight.rows())[i], column = three(sight.columns())[i];
        const Table map{foldedLikeness(sight, likeness, row * sight.columns() + column)};
        maps.push_back(sketchOf(size, [=](const Part& part, const QRectF& box, const Metrics&) {
            const CellGrid grid{box, {0, map.rows()}, {0, map.columns()}};
            drawCells(part, box, map, grid.rows, grid.columns,
                      {.scale = cosineScale, .numbers = false, .gaps = false});
            drawBox(part, box, {.stroke = part.theme().muted, .width = 1}, 0);
            drawBox(part, grid.cell(row, column), {.stroke = part.theme().text, .width = 3.5}, 0);
        }));
    }
    return maps;
}

/// As vectors are before training.
Matrix randomLikeness(int count, int width) {
    return remembered(keyOf(count, width), [&] {
        // A fixed seed, and no distribution, so that every platform draws the same.
        std::mt19937 engine(count);
        Matrix vectors(count, width);
        std::generate_n(vectors.data(), vectors.size(),
                        [&] { return static_cast<float>(engine() % 2001) - 1000; });
        return cosines(vectors);
    });
}

/// The mean over the pairs of different positions that `counts`.
double meanLikeness(const Matrix& likeness, const std::function<bool(int, int)>& counts) {
    double sum = 0;
    int pairs = 0;
    for (int a = 0; a < likeness.rows(); ++a) {
        for (int b = 0; b < a; ++b) {
            if (counts(a, b)) {
                sum += likeness(a, b);
                ++pairs;
            }
        }
    }
    return sum / std::max(pairs, 1);
}

} // namespace

void positions(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = lookAtModel(page);
    const Matrix likeness = positionLikeness(sight);
    const int patch = chosenPatch(
        page, sight, remembered(keyOf(sight.model), [&] { return tellingPosition(sight, likeness); }));
    const std::vector<int> closest = mostAlike(likeness, patch);
    const auto touching =
        std::ranges::count_if(closest, [&](int other) { return touch(sight, patch, other); });
    const Table folded{foldedLikeness(sight, likeness, patch)};

    const QSizeF size = QSizeF(sight.columns(), sight.rows()).scaled(380, 380, Qt::KeepAspectRatio);
    const Node map = sketchOf(size, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const CellGrid grid{box, {0, sight.rows()}, {0, sight.columns()}};
        const auto cellOf = [&](int one) {
            return grid.cell(sight.placeOf(one).y(), sight.placeOf(one).x());
        };
        drawCells(part, box, folded, grid.rows, grid.columns, {cosineScale, false});
        if (const TextStyle style{metrics.text(wordSize::label), Qt::white, true};
            textWidth(asText(patch + 1), style) < cellOf(patch).width() - 4)
            drawLabel(part, asText(patch + 1), cellOf(patch).center(), style);
        for (const int other : closest)
            drawCircle(part, cellOf(other).center(), metrics(6),
                       {part.theme().text, part.theme().background, 1.5});
        patchChooser(sight)(part, box, metrics);
    });
    const Node key = textOf(i18n("● the %1 most similar", closest.size()), {wordSize::label});
    page.show(rowOf({columnOf({headingOf(i18n("Similarity to position %1", patch + 1)),
                               likenessBars(sight, likeness.row(patch), patch, closest),
                               textOf(i18n("the model’s list of positions, 1 to %1", sight.patches()),
                                      {wordSize::label, theme.muted})},
                              {.gap = 6}),
                     stepArrow(i18n("fold into rows")),
                     columnOf({headingOf(i18n("Laid out as the picture")), map, key}, {.gap = 10})},
                    {.gap = 16}));
    page.setLegend(cosineScale);
    page.setNumbers(folded);
    page.addFootnote(i18n("cosine similarity of the learned position vectors"));
    page.setCaption(touching == std::ssize(closest)
                        ? i18n("The model is given only a list, and never told where a row ends. Yet the "
                               "most similar positions, marked with dots, all touch this one in the picture.")
                    : 2 * touching >= std::ssize(closest)
                        ? i18n("The model is given only a list, and never told where a row ends. Yet %1 of "
                               "the most similar positions, marked with dots, touch this one in the picture.",
                               touching)
                        : i18n("The model is given only a list, and never told where a row ends. Few of the "
                               "most similar positions, marked with dots, touch this one in the picture."));
    page.setNotes(i18n(
        "Each position has a vector of its own, which starts random and is trained like any other weight. "
        "The patch below another comes a whole row later in the list, so a second peak there means that the "
        "model has found the picture’s width. The page opens on a position chosen to show this."));
}

void grid(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = lookAtModel(page);
    const bool trained = revealedParts(page, 1) == 1;
    const Matrix before = randomLikeness(sight.patches(), sight.model->info().width),
                 after = positionLikeness(sight);
    const auto beside = [&](int a, int b) { return sight.distance(a, b) == 1; };
    const auto apart = [&](int a, int b) { return sight.distance(a, b) > 1; };
    const double neighbours = meanLikeness(after, beside);
    const auto mirrored = [&](int a, int b) {
        return apart(a, b) &&
               sight.placeOf(a) == QPoint(sight.columns() - 1 - sight.placeOf(b).x(), sight.placeOf(b).y());
    };
    const double side = page.isNarrow() ? 170 : 220, clearly = meanLikeness(after, apart) + 0.2;
    const Nodes random = threeMaps(sight, before, side), learned = threeMaps(sight, after, side);
    const auto line = [&](const QString& heading, const Matrix& likeness, const Nodes& maps) {
        const QString mean = formatNumber(meanLikeness(likeness, beside), 2);
        const Node words =
            columnOf({headingOf(heading),
                      textOf(i18n("neighbours’ mean similarity: %1", mean), {wordSize::label, theme.text})
                          .worked(i18n("The mean cosine of all positions that share an edge = %1", mean))},
                     {.gap = 8});
        return rowOf(
            {atLeast({390, 0}, words), rowOf(maps, {.gap = page.isNarrow() ? 16.0 : 44.0, .wraps = false})});
    };
    page.show(columnOf({line(i18n("Random, as before training"), before, random),
                        line(i18n("After training"), after, learned).hidden(!trained)},
                       {.gap = 40}));
    for (std::size_t i = 0; trained && !page.isNarrow() && i < random.size(); ++i)
        page.add(arrow(random[i], learned[i], {.width = 3}));
    page.setLegend(cosineScale);
    page.setNumbers({after});
    page.addFootnote(i18n("cosine similarity of the learned position vectors"));
    page.setCaption(
        !trained ? i18n("Each map compares the framed position with all the others. A random "
                        "vector is similar only to itself.")
        : neighbours < clearly
            ? i18n("Each map compares the framed position with all the others. This model has "
                   "found little of the grid.")
        : meanLikeness(after, mirrored) > clearly
            ? i18n("Each map compares the framed position with all the others. Training made neighbours "
                   "alike (red), and mirror images too, perhaps since many things are symmetric.")
            : i18n("Each map compares the framed position with all the others. Training made "
                   "neighbours alike, so the red gathers around the frame."));
    page.setNotes(i18n(
        "Nobody built the two dimensions in. Neighbouring patches tend to show parts of the same thing, so "
        "it pays to give them like vectors. Many clothes are symmetric, which may be why tiny-vit has some "
        "red on the opposite side too. A convolutional network has the grid built in, and needs fewer "
        "pictures to learn from. DINOv2’s positions are resampled from a finer grid, which smooths them."));
}

} // namespace attnlab::lessons::pictures
