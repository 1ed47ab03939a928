// How the width is shared among the heads, and put together again.

#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

QString shapeText(int rows, int columns) {
    return QString("%1 × %2").arg(rows).arg(columns);
}

Node shapeNote(const Theme& theme, int rows, int columns) {
    return textOf(shapeText(rows, columns), {wordSize::note, theme.muted});
}

} // namespace

void split(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const ModelInfo& info = stack.model->info();
    const int layer = chooseTellingLayer(page, stack);
    const int chosen = chooseHead(page, stack, 1);
    const bool narrow = page.isNarrow();
    const Span heads = Span::around(chosen, stack.heads(), 4);
    const int n = stack.length();
    const double side = narrow ? 92 : 116;

    const Node X = sheetOf({theme.muted}, {.size = {side, 0.6 * side}, .rows = n});
    Nodes names(4), shapes{{}, {}, shapeNote(theme, info.width, info.heads * info.headWidth), {}};
    for (const int head : heads.indices()) {
        names.push_back(headName(theme, head).onClick(controls::head.set(head)));
        shapes.push_back(shapeNote(theme, n, info.headWidth));
    }
    std::vector<Nodes> rows{names};
    const std::tuple<QString, QString, QColor> roles[] = {
        {"Q", "q", theme.query}, {"K", "k", theme.key}, {"V", "v", theme.value}};
    for (const auto& [letter, role, colour] : roles) {
        const bool shared = letter != "Q" && info.keyHeads < info.heads;
        const auto sliceOf = [&](int head) { return shared ? info.keyHeadOf(head) : head; };
        const Node times = formulaOf(QString("×\\,\\%1{W^%2}").arg(role, letter));
        Nodes& row = rows.emplace_back(Nodes{atLeast({narrow ? 4.0 : 50.0, 1}, {}), times,
                                             sheetOf(headColours(theme, shared ? info.keyHeads : info.heads),
                                                     {.size = {side, side}, .litBand = sliceOf(chosen)}),
                                             signOf("=")});
        for (const int head : heads.indices())
            row.push_back(
                atLeast({narrow ? 0.0 : 100.0, 0},
                        blockOf(QString("$%1_{%2}$").arg(letter).arg(sliceOf(head)), colour,
                                {.size = {50, 0.6 * side}, .solid = head == chosen, .textSize = 24}))
                    .onClick(controls::head.set(head)));
        page.add(arrow(X, times,
                       {.colour = accent(theme, chosen), .width = 3, .from = Side::Right, .to = Side::Left}));
    }
    for (const int head : heads.indices()) {
        const int column = 4 + head - heads.first;
        const Anchor whole = Anchor(names[column]) | rows[1][column] | shapes[column];
        page.add(shade(whole, accent(theme, head), narrow ? 2 : 5));
        if (head == chosen)
            page.add(outline(whole, accent(theme, head), false, narrow ? 2 : 5));
    }
    rows.push_back(shapes);
    page.add(outline(X, accent(theme, chosen)));
    const Node input = columnOf({formulaOf("X"), X, shapeNote(theme, n, info.width),
                                 narrow ? Node() : noteOf(i18n("a row for each token"), 130)},
                                {.gap = 8, .centreOn = 1});
    page.show(rowOf({input, gridOf(rows, {.columnGap = narrow ? 9.0 : 20.0, .rowGap = 12})},
                    {.gap = 8, .wraps = false}));

    noteLayer(page, layer);
    page.addFootnote(i18n("only the shapes are drawn, without biases"));
    if (heads.count < stack.heads())
        page.addFootnote(i18n("heads %1 to %2 of %3", heads.first, heads.last(), stack.heads()));
    if (info.keyHeads < info.heads)
        page.addFootnote(i18n("every %1 heads share their K and V", info.heads / info.keyHeads));
    const Stage query = info.positions == PositionScheme::Rotary ? Stage::UnrotatedQuery : Stage::Query;
    page.setNumbers(page.table(stack.trace, {stack.kind, query, layer, chosen}));
    page.setCaption(i18n("Head %1 owns one band of each learned matrix, %2 columns wide. X itself is never "
                         "cut: every head sees all of each token, and draws its own Q, K and V from it.",
                         chosen, info.headWidth));
    page.setNotes(
        i18n("It is a common slip to think that each head sees a slice of the embedding: what is sliced is "
             "the output of the projection. "
             "Equivalently, each head has three narrow matrices of its own, each as tall as X is wide. "
             "Programs keep them side by side, so that one multiplication serves all heads."));
}

void join(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseTellingLayer(page, stack);
    const int word = mostDividedWord(stack, tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()}));
    const int token = chooseToken(page, stack, keepsFirstDefaults(page) ? std::nullopt : std::optional(word));
    const Table output = page.table(stack.trace, {stack.kind, Stage::AttentionOutput, layer});
    const int n = stack.length(), each = stack.model->info().headWidth, heads = stack.heads();
    const QList<QColor> colours = headColours(theme, heads);
    constexpr double side = 230, height = 98;
    const auto ruled = [&](const QList<QColor>& bands, double width) {
        return sheetOf(bands, {.size = {width, height}, .rows = n, .litRow = token});
    };

    const Node joined = ruled(colours, side);
    Nodes apart;
    for (int head = 0; head < heads; ++head) {
        const Node own = ruled({colours[head]}, side / heads);
        const Node name = heads > 4 ? Node() : formulaOf(QString("Z_{%1}").arg(head), {26, colours[head]});
        apart.push_back(columnOf({own, name}, {.gap = 4}));
        page.add(arrow(own, Anchor(joined).at((head + 0.5) / heads, 1),
                       {.colour = colours[head], .width = 2.5, .from = Side::Top, .to = Side::Bottom}));
    }
    const auto heading = [&](const QString& name, int rows, int columns) {
        return rowOf({mathOf(name), shapeNote(theme, rows, columns)}, {.gap = 10, .wraps = false});
    };
    const Node left = columnOf({heading(i18n("joined"), n, heads * each), joined, space(34, 60),
                                rowOf(apart, {.gap = 120.0 / heads, .wraps = false}),
                                noteOf(i18n("the heads’ outputs, each %1", shapeText(n, each)))},
                               {.gap = 6, .centreOn = 1});
    const Node matrix = columnOf({heading("$W^O$", heads * each, output.columns()),
                                  sheetOf(colours, {{side, side}, Qt::Horizontal}),
                                  noteOf(i18n("learned: a band for each head"))},
                                 {.gap = 6, .centreOn = 1});
    const Node result = ruled({theme.muted}, side);
    const Node right = columnOf({heading(i18n("shaped like $X$"), n, output.columns()), result,
                                 noteOf(i18n("dark: the row of %1", stack.quoted(token)))},
                                {.gap = 6, .centreOn = 1});
    const QString formula =
        QString(R"(\text{MultiHead}(X) = \text{Concat}(Z_0, …, Z_{%1})\,W^O)").arg(heads - 1);
    page.show(
        columnOf({formulaOf(formula), rowOf({left, signOf("×"), matrix, signOf("="), right}, {.gap = 16})},
                 {.gap = 14}));

    noteLayer(page, layer);
    page.addFootnote(i18n("a bias is added too"));
    page.setNumbers(output);
    page.setCaption(i18n("What the heads found for %1 goes end to end, so nothing is averaged away. One more "
                         "matrix mixes it into %2 numbers: the shape that came in.",
                         stack.quoted(token), output.columns()));
    page.setNotes(i18n("Each head meets its own band of rows of the output matrix, which makes the result a "
                       "sum of one contribution from each head. "
                       "It has the shape of the input, one row for each token. That is what lets an encoder "
                       "add it to the input, and stack its layers."));
}

} // namespace attnlab::lessons::multi_head
