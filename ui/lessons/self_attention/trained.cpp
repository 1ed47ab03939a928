// One head of a trained model, on the lecturer's sentence.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"

namespace attnlab::lessons::self_attention {
namespace {

/// For each head, how much its rows give to a single token other than their own or a special one.
Vector focusOfHeads(const Stack& stack, int layer) {
    Vector focus(stack.heads());
    for (int head = 0; head < stack.heads(); ++head) {
        Matrix weights = stack.trace->matrix({stack.kind, Stage::Weights, layer, head});
        weights.diagonal().setZero();
        for (int key = 0; key < stack.length(); ++key)
            if (stack.tokens()[key].special || (key == 0 && stack.kind == Kind::Decoder))
                weights.col(key).setZero();
        focus[head] = weights.rowwise().maxCoeff().mean();
    }
    return focus;
}

/// For each head, the sum of the rows' largest weights that fall on the token before, or all on one word:
/// the patterns that are plainest in a heatmap.
Vector plainnessOf(const Stack& stack, int layer) {
    Vector shares(stack.heads());
    for (int head = 0; head < stack.heads(); ++head) {
        const Matrix weights = stack.trace->matrix({stack.kind, Stage::Weights, layer, head});
        Matrix peaks = Matrix::Zero(weights.rows(), weights.cols());
        for (int row = 0; row < weights.rows(); ++row)
            if (const int key = largestAt(weights.row(row));
                !stack.tokens()[key].special && (key > 0 || stack.kind != Kind::Decoder))
                peaks(row, key) = weights(row, key);
        shares[head] = std::max(peaks.diagonal(-1).sum(), peaks.colwise().sum().maxCoeff());
    }
    return shares;
}

int plainestLayer(const Stack& stack) {
    Vector shares(stack.trace->layers(stack.kind));
    for (int layer = 0; layer < shares.size(); ++layer)
        shares[layer] = plainnessOf(stack, layer).maxCoeff();
    return largestAt(shares);
}

/// What more than half of the rows have in common.
struct Habit {
    QString name;
    QString description;
    std::function<bool(int query, int key)> holds;
};

Habit habitOf(const Stack& stack, const Matrix& weights) {
    std::vector<int> favourites;
    Vector votes = Vector::Zero(weights.cols());
    for (int row = 0; row < weights.rows(); ++row)
        ++votes[favourites.emplace_back(largestAt(weights.row(row)))];
    const int popular = largestAt(votes);
    for (const Habit& habit :
         {Habit{i18n("Look at %1", stack.quoted(popular)),
                i18n("Most tokens here attend hardest to %1.", stack.quoted(popular)),
                [=](int, int key) { return key == popular; }},
          Habit{i18n("Look at yourself"), i18n("Most tokens here attend hardest to themselves."),
                [](int query, int key) { return key == query; }},
          Habit{i18n("Look one token back"), i18n("Most tokens here attend hardest to the one just before."),
                [](int query, int key) { return key == query - 1; }},
          Habit{i18n("Look a little way back"),
                i18n("Most tokens here attend hardest one or two places back."),
                [](int query, int key) { return key < query && key >= query - 2; }},
          Habit{i18n("Look back"), i18n("Most tokens here attend hardest to an earlier one."),
                [](int query, int key) { return key < query; }},
          Habit{i18n("Look ahead"), i18n("Most tokens here attend hardest to a later one."),
                [](int query, int key) { return key > query; }}}) {
        int rows = 0;
        for (int row = 0; row < weights.rows(); ++row)
            rows += habit.holds(row, favourites[row]) ? 1 : 0;
        if (2 * rows > weights.rows())
            return habit;
    }
    return {i18n("No simple pattern"), i18n("Here different tokens attend to different places."),
            [](int, int) { return true; }};
}

/// The word that shows the habit best.
int exampleOf(const Habit& habit, const Stack& stack, Matrix weights) {
    const auto isWord = [&](int token) {
        return std::ranges::any_of(asText(stack.tokens()[token].text),
                                   [](QChar c) { return c.isLetterOrNumber(); });
    };
    for (int row = 0; row < weights.rows(); ++row)
        for (int key = 0; key < weights.cols(); ++key)
            weights(row, key) *=
                (habit.holds(row, key) ? 1 : 0.001F) * (isWord(row) && isWord(key) ? 1 : 0.1F);
    return strongestLink(weights, *stack.trace, stack.kind).y();
}

Node linksOf(Page& page, const Stack& stack, const Table& weights, QPoint cell) {
    const Theme& theme = page.theme();
    TokenAxis axis(stack.length(), cell.x(), 4);
    const auto keyOf = [&](int query) {
        return query == cell.y() ? cell.x() : largestAt(weights.values.row(query));
    };
    axis.addRow(paragraphOf(i18n("its largest weight"), {wordSize::note, theme.weight},
                            page.isNarrow() ? 500 : 110, Qt::AlignRight),
                [&](int i) {
                    return numberOf(weights, i, keyOf(i), 2, {wordSize::label, theme.weight, i == cell.y()});
                });
    const Nodes queries = axis.addRow(textOf(i18n("queries"), {wordSize::label, theme.query}), [&](int i) {
        return chipOf(stack.tokens()[i], {i == cell.y() ? theme.query : QColor(), i == cell.y()})
            .onClick([i](Scene& scene) {
                scene.pin.reset();
                showToken(i)(scene);
            });
    });
    axis.addSpace(70, 340);
    const Nodes keys = axis.addRow(textOf(i18n("keys"), {wordSize::label, theme.key}), [&](int j) {
        return chipOf(stack.tokens()[j], {j == cell.x() ? theme.key : QColor(), j == cell.x()})
            .named("source" + asText(j));
    });
    for (const bool dark : {false, true})
        for (int i = 0; i < weights.rows(); ++i)
            for (int j = 0; j < weights.columns(); ++j)
                if (constexpr double faintest = 0.12;
                    (j == keyOf(i)) == dark && (dark || weights.values(i, j) >= faintest))
                    page.add(ribbon(keys[j], queries[i], weights.values(i, j),
                                    withAlpha(theme.weight, dark ? 1 : 0.12)));
    return axis;
}

/// The head's weights beside the name of its habit, with the cells that show the habit framed.
Node namedMapOf(Page& page, const Stack& stack, const Table& weights, const Habit& habit, QPoint cell) {
    const Theme& theme = page.theme();
    const CellsNode map = heatmapOf(weights, {.scale = weightScaleUpTo(weights.values.maxCoeff()),
                                              .rowsAre = i18n("queries"),
                                              .columnsAre = i18n("keys"),
                                              .rowColour = theme.query,
                                              .columnColour = theme.key,
                                              .colourBar = false,
                                              .focus = cell,
                                              .largestCell = 72});
    for (int row = 0; row < weights.rows(); ++row)
        if (const int key = row == cell.y() ? cell.x() : largestAt(weights.values.row(row));
            row == cell.y() || habit.holds(row, key))
            page.add(outline(map.cell(row, key), row == cell.y() ? theme.query : theme.text, false, 0));
    const Node example =
        rowOf({chipOf(stack.tokens()[cell.y()], {theme.query, true}), stepArrow(),
               chipOf(stack.tokens()[cell.x()], {theme.key, true}),
               numberOf(weights, cell.y(), cell.x(), 2, {wordSize::token, theme.weight, true})},
              {.gap = 10});
    const Node name =
        columnOf({textOf(i18n("The pattern in this sentence"), {wordSize::label, theme.muted}),
                  paragraphOf(habit.name, {34, theme.weight, true}, 360), space(10), example, space(10),
                  paragraphOf(i18n("framed: the tokens that do so"), {wordSize::note, theme.muted}, 360)},
                 {.gap = 8, .align = Qt::AlignHCenter});
    return rowOf({map, panelOf(name, {.padding = 20}).aligned(Qt::AlignVCenter)}, {.gap = 40});
}

} // namespace

void trained(Page& page) {
    const Stack stack = anySelfAttention(page);
    const bool asFirst = keepsFirstDefaults(page);
    const int layer = chooseLayer(page, stack, asFirst ? 0 : plainestLayer(stack));
    const Head head{
        stack.kind, layer,
        chooseHead(page, stack, largestAt(asFirst ? focusOfHeads(stack, layer) : plainnessOf(stack, layer)))};
    const bool links = page.control(controls::links);
    const Table weights = page.table(stack.trace, siteOf(head, Stage::Weights));
    const Habit habit = habitOf(stack, weights.values);
    const int token = clickedToken(page, stack,
                                   asFirst ? strongestLink(weights.values, *stack.trace, stack.kind).y()
                                           : exampleOf(habit, stack, weights.values));
    const QPoint cell = pinnedIn(page, weights, {largestAt(weights.values.row(token)), token});

    if (links) {
        page.show(linksOf(page, stack, weights, cell));
        page.addFootnote(
            i18n("width is weight; each query’s widest band is dark, and the thinnest are left out"));
        page.setHint(i18n("Click a query to follow its links"));
    } else {
        page.show(namedMapOf(page, stack, weights, habit, cell));
    }

    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.setCaption(
        i18n("%1 For example, %2 gives a weight of %3 to %4. Nobody programmed that: it was learned.",
             habit.description, stack.quoted(cell.y()), formatNumber(weights.values(cell.y(), cell.x()), 2),
             stack.quoted(cell.x())));
    page.setNotes(
        i18n("Nobody told this head what to look for: its three matrices were learned along with the rest of "
             "the model. Some heads follow neighbours, some gather on one token, and many have no tidy "
             "description. A weight shows where a head reads, not why the model answered as it did. If a "
             "pretrained checkpoint is open in Explore, this step shows that model."));
}

} // namespace attnlab::lessons::self_attention
