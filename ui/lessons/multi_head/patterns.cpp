// The weights of a layer's heads, side by side, and the habits that they show.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

struct Habit {
    QString name;
    double share = 0; ///< How plain it is; 0 where the head has no clear habit.
    int rows = 0;
    bool diffuse = false;
};

/// Where more than half of the rows have their largest weight.
Habit habitOf(const Stack& stack, const Matrix& weights) {
    const int n = stack.length();
    if (weights.rowwise().maxCoeff().mean() < std::min(0.5, 2.0 / n))
        return {.name = i18n("spreads out"), .diffuse = true};
    int back = 0, itself = 0, ahead = 0, nearby = 0, resting = 0;
    Vector votes = Vector::Zero(n);
    for (int row = 0; row < n; ++row) {
        const int key = largestAt(weights.row(row));
        ++votes[key];
        ++(key < row ? back : key > row ? ahead : itself);
        nearby += std::abs(key - row) <= 1 ? 1 : 0;
        resting += key > row && stack.tokens()[key].special ? 1 : 0;
    }
    // A direction needs most of the weight too, and resting on the end token is not looking ahead.
    const float before = Matrix(weights.triangularView<Eigen::StrictlyLower>()).sum(),
                after = Matrix(weights.triangularView<Eigen::StrictlyUpper>()).sum();
    if (after < 2 * before || 2 * (ahead - resting) <= n)
        ahead = 0;
    if (before < 2 * after)
        back = 0;
    const int widest = std::max({ahead, back, nearby});
    const std::pair<QString, int> habits[] = {
        {i18n("looks at %1", stack.quoted(largestAt(votes))), qRound(votes.maxCoeff())},
        {i18n("looks in place"), itself},
        {ahead == widest  ? i18n("looks ahead")
         : back == widest ? i18n("looks back")
                          : i18n("looks nearby"),
         widest}};
    for (const auto& [name, rows] : habits)
        if (2 * rows > n)
            return {name, weights.rowwise().maxCoeff().mean() * rows / n, rows};
    return {i18n("no simple habit")};
}

/// A dot on the largest weight of each row.
void markFavourites(Page& page, const CellsNode& map, const Table& table) {
    for (int row = 0; row < table.rows(); ++row) {
        const int key = largestAt(table.values.row(row));
        page.add({[cell = map.cell(row, key)](const Part& part, const Metrics&) {
                      if (const QRectF box = cell.box(); !box.isNull()) {
                          drawCircle(part.sub("rim"), box.center(), box.height() / 4.5,
                                     {.fill = QColor(Qt::black)});
                          drawCircle(part, box.center(), box.height() / 6, {.fill = QColor(Qt::white)});
                      }
                  },
                  false});
    }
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
    const Stack stack = anySelfAttention(page);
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

    if (stack.length() <= mostLabelled) {
        const Node cards = sideBySide(page, maps, [&](int head, const CellsNode& map) {
            const Habit& habit = habits[head - heads.first];
            page.add(diagonalOf(map, theme.muted));
            if (!habit.diffuse)
                markFavourites(page, map, maps.of(head));
            return Nodes{headName(theme, head), habitName(head, wordSize::label),
                         noteOf(habit.rows > 0 ? i18n("in %1 of %2 rows", habit.rows, stack.length()) : " "),
                         map};
        });
        page.show(columnOf({cards, paragraphOf(i18n("Dot: a row’s largest weight (heads that spread out get "
                                                    "none). Dashed line: a token reads itself."),
                                               {wordSize::note, theme.muted}, 1100)},
                           {.gap = 8}));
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

    const std::vector<int> order = ranked(shares);
    const Habit& clearest = habits[order.front()];
    const auto other =
        std::ranges::find_if(order, [&](int i) { return shares[i] > 0 && habits[i].name != clearest.name; });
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
