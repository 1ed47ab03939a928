// The weights of a layer's heads, side by side, and the habits that they show.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/head_maps.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// With more tokens, only one head's map has room for its labels.
constexpr int mostLabelled = 11;

struct Habit {
    QString name;
    double share = 0; ///< Of the weight; 0 where the head has no clear habit.
};

/// Judged on the rows that have tokens on both sides.
Habit habitOf(const Stack& stack, const Matrix& weights) {
    const int n = stack.length();
    double back = 0, itself = 0, ahead = 0;
    for (int row = 1; row < n - 1; ++row) {
        back += weights.row(row).head(row).sum() / (n - 2.0);
        itself += weights(row, row) / (n - 2.0);
        ahead += weights.row(row).tail(n - 1 - row).sum() / (n - 2.0);
    }
    const Vector received = weights.colwise().mean();
    constexpr double most = 0.5, clearly = 1.5;
    if (received.maxCoeff() > most)
        return {i18n("looks at %1", stack.quoted(largestAt(received))), received.maxCoeff()};
    if (itself > most)
        return {i18n("looks in place"), itself};
    if (ahead > std::max(most, clearly * back))
        return {i18n("looks ahead"), ahead};
    if (back > std::max(most, clearly * ahead))
        return {i18n("looks back"), back};
    return {weights.rowwise().maxCoeff().mean() < 1.0 / 3 ? i18n("looks all around")
                                                          : i18n("no simple habit")};
}

Link diagonalOf(const CellsNode& map, const QColor& colour) {
    Link line = arrow(
        map.cells().at(0, 0), map.cells().at(1, 1),
        {.colour = colour, .width = 1.5, .dashed = true, .head = false, .route = LinkStyle::Route::Straight});
    line.behind = false;
    return line;
}

Table stackedWeights(const HeadMaps& weights) {
    const Table& first = weights.tables.front();
    Table all{Matrix(weights.heads.count * first.rows(), first.columns()), {}, first.columnLabels};
    for (const int head : weights.heads.indices()) {
        all.values.middleRows(all.rowLabels.size(), first.rows()) = weights.of(head).values;
        for (const QString& token : first.rowLabels)
            all.rowLabels << i18n("head %1", head) + ": " + token;
    }
    return all;
}

/// A row of `cards` whose `maps` get cells of one size, though only the first has row labels.
Node evenRowOf(const Nodes& cards, const Nodes& maps) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const auto leastOf = [&](const Node& part) { return part->measure(metrics, {0, 0}).size.width(); };
        const double labels = leastOf(maps.front()) - leastOf(maps.back()), gap = metrics(16);
        const double each = (room.width() - labels + gap) / static_cast<double>(cards.size()) - gap;
        Seating seating{metrics};
        QSizeF whole(-gap, 0);
        for (const Node& card : cards) {
            const QSizeF offer(each + (seating.seats.empty() ? labels : 0), room.height());
            const QSizeF size = card->measure(metrics, offer).size;
            seating.seats.push_back({card, offer, {whole.width() + gap, 0}});
            whole = {whole.width() + gap + size.width(), std::max(whole.height(), size.height())};
        }
        seating.extent = whole;
        return seating;
    });
}

Node sideBySide(Page& page, const HeadMaps& weights, const std::function<Node(int head)>& habitName) {
    const Theme& theme = page.theme();
    const std::size_t across = page.isNarrow() ? 2 : 4;
    Nodes lines, cards, maps;
    for (const int head : weights.heads.indices()) {
        const CellsNode map =
            heatmapOf(weights.of(head), {.scale = weights.scale,
                                         .rowsAre = maps.empty() ? i18n("queries") : QString(),
                                         .columnsAre = i18n("keys"),
                                         .rowLabels = maps.empty(),
                                         .numbers = false,
                                         .colourBar = false});
        maps.push_back(map);
        cards.push_back(
            columnOf({headName(theme, head), habitName(head), map}, {.gap = 6}).named("map" + asText(head)));
        page.add(outline(map.cells(), accent(theme, head), false, 2));
        page.add(diagonalOf(map, theme.muted));
        if (cards.size() == across || head == weights.heads.last())
            lines.push_back(evenRowOf(std::exchange(cards, {}), std::exchange(maps, {})));
    }
    return columnOf(lines);
}

} // namespace

void patterns(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseTellingLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    HeadMaps maps{heads, tablesOf(page, stack, Stage::Weights, layer, heads)};
    const Table numbers = stackedWeights(maps);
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
        page.show(sideBySide(page, maps, [&](int head) { return habitName(head, wordSize::label); }));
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
        page.show(rowOf({columnOf({headName(theme, head), map}, {.gap = 2}),
                         smallMapsOf(page, maps, head, {-1, -1},
                                     [&](int shown) { return habitName(shown, wordSize::note); })},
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
    page.addFootnote(i18n("right of the diagonal: later words"));
    page.setLegend(maps.scale);
    page.setNumbers(numbers);
    page.setNotes(i18n("Each head has its own softmax, so every row of every map sums to 1. On the dashed "
                       "diagonal a token reads itself; to its right it reads later tokens, "
                       "and to its left earlier ones. A habit is named only where it holds more than half of "
                       "the weight, and only for this sentence. "
                       "A weight shows where a head reads, not why the model answers as it does."));
}

} // namespace attnlab::lessons::multi_head
