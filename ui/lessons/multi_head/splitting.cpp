// How the width is shared among the heads, and put together again.

#include "ui/lessons/common/recap.h"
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
    const int layer = chooseLayer(page, stack);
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
    const Node result = ruled({theme.weight}, side);
    const Node numbers = vectorOf(output, token, {.colour = theme.weight, .most = 4});
    const Node right = columnOf({heading(i18n("shaped like $X$"), n, output.columns()), result, space(34, 60),
                                 numbers, noteOf(i18n("the row of %1", stack.quoted(token)))},
                                {.gap = 6, .centreOn = 1});
    page.add(funnel(Anchor(result).at(0, (token + 0.5) / n) | Anchor(result).at(1, (token + 1.0) / n),
                    numbers, theme.weight));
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

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = stack.trace->layers(stack.kind) - 1;
    const QList<QColor> colours = headColours(theme, stack.heads());
    const std::vector<Table> weights = tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()});
    const ColourScale scale{.high = 0.7, .clipped = true};
    std::vector<Nodes> maps(2);
    Nodes apart;
    for (int head = 0; head < stack.heads(); ++head) {
        const CellsNode map = heatmapOf(weights[head], {.scale = scale,
                                                        .rowLabels = false,
                                                        .columnLabels = false,
                                                        .numbers = false,
                                                        .colourBar = false,
                                                        .dense = QSizeF(68, 68)});
        page.add(outline(map.cells(), colours[head]));
        maps[head / 2].push_back(atLeast({100, 100}, atMost({100, 100}, map)));
        apart.push_back(sheetOf({colours[head]}, {.size = {44, 70}, .rows = stack.length()}));
    }
    const Node cut = columnOf({rowOf(apart, {.gap = 16, .wraps = false}), stepArrow({}, true),
                               sheetOf(colours, {.size = {176, 70}, .rows = stack.length()})},
                              {.gap = 12});
    const Node mixed = columnOf({sheetOf({theme.weight}, {.size = {176, 70}, .rows = stack.length()}),
                                 stepArrow("$×\\,W^O$", true),
                                 sheetOf(colours, {.size = {176, 70}, .rows = stack.length()})},
                                {.gap = 12});
    page.show(recapOf(
        theme,
        {{i18n("Cut"), cut, i18n("Q, K and V are cut into a narrow slice for each head.")},
         {i18n("Attend side by side"), gridOf(maps, {16, 16}),
          i18n("Each head has its own scores, softmax and pattern.")},
         {i18n("Join and mix"), mixed, i18n("The outputs go end to end, and one matrix mixes them.")}}));
    noteLayer(page, layer);
    page.setLegend(scale);
    page.setNumbers(weights.front());
    page.setCaption(i18n("Left open: a score compares two vectors, wherever they stand. However many heads "
                         "it has, self-attention alone can’t tell “Tom loves Mary” from “Mary loves Tom”."));
    page.setNotes(i18n(
        "Heads that look ahead or back must know where words stand, and nothing in attention tells them. "
        "This model’s input already holds that knowledge. The next lesson shows how it gets there."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const ModelInfo info = page.model(Architecture::Transformer)->info();
    const int columns = info.heads * info.headWidth;
    const bool revealed = page.ask(i18n("This model has %1 heads. Keep its width, and give it twice as many. "
                                        "How many numbers will its query matrix hold then?",
                                        info.heads),
                                   i18n("No: still %1. The same matrix is cut more finely, into heads that "
                                        "are half as wide. So are the matrices for keys, values and output.",
                                        info.width * columns));
    constexpr double side = 270;
    const auto cutInto = [&](int heads, bool shown) {
        const Node square =
            shown ? sheetOf(headColours(theme, heads), {.size = {side, side}})
                  : blockOf("?", theme.muted, {.size = {side, side}, .dashed = true, .textSize = 60});
        const Node count = formulaOf(QString("%1 × (%2 × %3) = %4")
                                         .arg(heads)
                                         .arg(info.width)
                                         .arg(columns / heads)
                                         .arg(info.width * columns));
        return columnOf({textOf(i18n("%1 heads", heads), {wordSize::token, {}, true}),
                         square.named("cut" + asText(heads)), count.hidden(!shown)},
                        {.gap = 12, .centreOn = 1});
    };
    page.show(rowOf({formulaOf("\\q{W^Q}", {40}), cutInto(info.heads, true), stepArrow(i18n("same width")),
                     cutInto(2 * info.heads, revealed)}));
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("heads × (rows × columns of one head), in %1", info.name));
    page.setNotes(i18n("The number of heads decides where the cuts go, not how large the matrices are. More "
                       "heads give more separate softmaxes, "
                       "and so more tables of weights to hold in memory, while each head compares shorter "
                       "vectors. A model with more heads would have to be trained that way."));
}

} // namespace attnlab::lessons::multi_head
