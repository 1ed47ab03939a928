// The weights of a layer's heads, side by side, and the habits that they show.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

struct Habit {
    QString name;
    double share = 0;    ///< How plain it is; 0 where the head has no clear habit.
    QList<QPoint> cells; ///< The largest weights of the rows that show it.
};

/// Where more than half of the rows have their largest weight, a third or more on average.
Habit habitOf(const SelfAttentionRun& stack, const Matrix& weights) {
    const int n = stack.length();
    QList<QPoint> tops;
    Vector votes = Vector::Zero(n);
    for (int row = 0; row < n; ++row) {
        tops << QPoint(largestAt(weights.row(row)), row);
        ++votes[tops.last().x()];
    }
    const double sharpness = weights.rowwise().maxCoeff().mean();
    const auto habit = [&](const QString& name, const std::function<bool(int key, int query)>& fits) {
        QList<QPoint> cells = tops;
        cells.removeIf([&](QPoint cell) { return !fits(cell.x(), cell.y()); });
        return Habit{name, sharpness * static_cast<double>(cells.size()) / n, cells};
    };
    const int popular = largestAt(votes);
    std::vector<Habit> habits{
        habit(i18n("looks at %1", stack.quoted(popular)), [&](int key, int) { return key == popular; })};
    // Where the weights are nearly even, only a whole column shows.
    if (sharpness >= std::min(0.5, 2.0 / n)) {
        habits.push_back(habit(i18n("looks in place"), std::equal_to{}));
        // A direction needs most of the weight too, and resting on the end token is not looking ahead.
        const float before = Matrix(weights.triangularView<Eigen::StrictlyLower>()).sum(),
                    after = Matrix(weights.triangularView<Eigen::StrictlyUpper>()).sum();
        const auto onLaterWords = std::ranges::count_if(
            tops, [&](QPoint cell) { return cell.x() > cell.y() && !stack.tokens()[cell.x()].special; });
        if (after >= 2 * before && 2 * onLaterWords > n)
            habits.push_back(habit(i18n("looks ahead"), std::greater{}));
        if (before >= 2 * after)
            habits.push_back(habit(i18n("looks back"), std::less{}));
        habits.push_back(
            habit(i18n("looks nearby"), [](int key, int query) { return std::abs(key - query) <= 1; }));
    }
    const auto first = std::ranges::find_if(habits, [&](const Habit& one) {
        double gathered = 0;
        for (const QPoint cell : one.cells)
            gathered += weights(cell.y(), cell.x());
        return 2 * one.cells.size() > n && 3 * gathered >= static_cast<double>(one.cells.size());
    });
    return first != habits.end() ? *first : Habit{i18n("no simple habit")};
}

Link diagonalOf(const CellsNode& map, const QColor& colour) {
    Link line = arrow(
        map.cells().at(0, 0), map.cells().at(1, 1),
        {.colour = colour, .width = 1.5, .dashed = true, .head = false, .route = LinkStyle::Route::Straight});
    line.behind = false;
    return line;
}

} // namespace

void patterns(Page& page) {
    const Theme& theme = page.theme();
    const Sample sample = chooseSample(page, "multi-head/patterns");
    const SelfAttentionRun& stack = sample.stack;
    const int layer = chooseTellingLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    HeadMaps maps{heads, tablesOf(page, stack, Stage::Weights, layer, heads)};
    const Table numbers = stackedTables(maps);
    // A few large weights would leave all the others too faint to see.
    const Vector tops = numbers.values.rowwise().maxCoeff().transpose();
    maps.scale = weightScaleUpTo(std::min(tops.maxCoeff(), 1.6F * tops.mean()));
    maps.scale.clipped = tops.maxCoeff() > maps.scale.high;
    std::vector<Habit> habits;
    Vector shares(heads.count);
    for (const Table& table : maps.tables) {
        habits.push_back(habitOf(stack, table.values));
        shares[std::ssize(habits) - 1] = static_cast<float>(habits.back().share);
    }
    const auto habitName = [&](int head, int size) {
        const Habit& habit = habits[head - heads.first];
        return textOf(habit.name, {size, habit.share > 0 ? theme.text : theme.muted, habit.share > 0});
    };

    const std::vector<int> order = ranked(shares);
    const Habit& clearest = habits[order.front()];
    const auto other =
        std::ranges::find_if(order, [&](int i) { return shares[i] > 0 && habits[i].name != clearest.name; });

    if (stack.length() <= mostLabelled) {
        std::vector<int> shown;
        for (const int head : heads.indices())
            shown.push_back(head);
        if (other != order.end() && heads.count == stack.heads() && !keepsFirstDefaults(page) &&
            !page.control(controls::everyHead))
            shown = {std::min(order.front(), *other), std::max(order.front(), *other)};
        const Node cards = sideBySide(page, maps, shown, [&](int head, const CellsNode& map) {
            page.add(diagonalOf(map, theme.muted));
            for (const QPoint cell : habits[head - heads.first].cells)
                page.add(outline(map.cell(cell.y(), cell.x()), theme.text, false, 0));
            const Nodes heading{headName(theme, head), habitName(head, wordSize::label)};
            return Nodes{shown.size() > 2 || page.isNarrow() ? columnOf(heading, {.gap = 4})
                                                             : rowOf(heading, {.gap = 10}),
                         map};
        });
        const QString key = i18n("Framed: a row’s largest weight, where it fits the habit. On the dashed "
                                 "line a token reads itself.");
        page.show(columnOf({cards, noteOf(key, 1200)}, {.gap = 8}));
    } else {
        if (page.control(controls::shown) == "scores") {
            maps.tables = tablesOf(page, stack, Stage::Scores, layer, heads);
            std::vector<Matrix> values;
            for (const Table& table : maps.tables)
                values.push_back(table.values);
            maps.scale = sharedScale(values);
        }
        const int head = page.index(controls::head, stack.heads(), heads.first + largestAt(shares));
        const CellsNode map = heatmapOf(maps.of(head), {.scale = maps.scale,
                                                        .rowsAre = i18n("queries"),
                                                        .columnsAre = i18n("keys"),
                                                        .numbers = false,
                                                        .colourBar = false,
                                                        .focus = pinnedIn(page, maps.of(head), {-1, -1})});
        page.add(outline(map.cells(), accent(theme, head), false, 2));
        page.add(diagonalOf(map, theme.muted));
        page.show(rowOf(
            {columnOf({headName(theme, head), map}, {.gap = 2}),
             smallMapsOf(page, maps, head, [&](int shown) { return habitName(shown, wordSize::note); })},
            {.gap = 40}));
    }

    page.setCaption(other != order.end()
                        ? i18n("In this sentence head %1 %2, and head %3 %4. Nobody gave the heads these "
                               "jobs: they began as random numbers, and training set them apart.",
                               heads.first + order.front(), clearest.name, heads.first + *other,
                               habits[*other].name)
                    : clearest.share > 0
                        ? i18n("In this sentence head %1 %2. Nobody gave it that job: the heads began as "
                               "random numbers, and training set them apart.",
                               heads.first + order.front(), clearest.name)
                        : i18n("Softmax turns each head’s scores into a pattern of its own. None is easy to "
                               "name here, which is common: heads are trained to be useful, not readable."));
    noteLayer(page, layer);

    page.setLegend(maps.scale);
    page.setNumbers(numbers);
    page.setNotes(i18n(
        "Each head has its own softmax, so every row of every map sums to 1. On the dashed "
        "diagonal a token reads itself; to its right it reads later tokens, "
        "and to its left earlier ones. A habit is named only where more than half of the rows have their "
        "largest weight there, and only for this sentence. Nearby means the token itself or a neighbour. "
        "A weight shows where a head reads, not why the model answers as it does."));
}

} // namespace attnlab::lessons::multi_head
