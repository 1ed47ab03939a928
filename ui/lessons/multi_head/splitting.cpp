// How the width is shared among the heads, and put together again.

#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
void split(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const ModelInfo& info = stack.model->info();
    const int layer = chooseTellingLayer(page, stack);
    const int chosen = chooseHead(page, stack, 1);
    const bool narrow = page.isNarrow();
    const int n = stack.length();
    const double side = narrow ? 92 : 176, height = 63;

    const Node X = sheetOf({theme.muted}, {.size = {side, height}, .rows = n});
    const auto label = [&](const QString& tex, int rows, int columns) {
        return columnOf({formulaOf(tex), narrow ? Node() : shapeNote(theme, rows, columns)}, {.gap = 0});
    };
    const TextStyle owned{wordSize::note, accent(theme, chosen), true};
    const Anchor whole([X] { return X->box().adjusted(0, -12, 0, 0); });
    page.add(bracket(X, Side::Top, accent(theme, chosen)));
    Nodes names, results, arrows, matrices;
    const std::tuple<QString, QString, QColor> roles[] = {
        {"Q", "q", theme.query}, {"K", "k", theme.key}, {"V", "v", theme.value}};
    for (const auto& [letter, role, colour] : roles) {
        const bool shared = letter != "Q" && info.keyHeads < info.heads;
        const int bands = shared ? info.keyHeads : info.heads, lit = shared ? info.keyHeadOf(chosen) : chosen;
        const QList<QColor> colours = headColours(theme, bands);
        Nodes bandNames;
        for (int band = 0; band < bands; ++band)
            if (band == lit || (bands <= 4 && !narrow))
                bandNames.push_back(
                    atLeast({side / bands, 0},
                            formulaOf(QString("%1_{%2}").arg(letter).arg(band), {24, colours[band]})));
        const Node matrix = sheetOf(colours, {.size = {side, side}, .litBand = lit});
        const Node result = sheetOf(colours, {.size = {side, height}, .litBand = lit, .rows = n});
        names.insert(names.end(), {Node(), rowOf(bandNames, {.gap = 0, .wraps = false})});
        results.insert(
            results.end(),
            {label(QString("X\\,\\%1{W^%2}").arg(role, letter), n, bands * info.headWidth), result});
        arrows.insert(arrows.end(), {Node(), atLeast({1, 26}, {})});
        matrices.insert(
            matrices.end(),
            {columnOf(
                 {label(QString("\\%1{W^%2}").arg(role, letter), info.width, bands * info.headWidth),
                  space(12), narrow ? Node() : textOf(i18n("head %1", chosen), owned),
                  narrow ? Node() : textOf(QString("%1 × %2").arg(info.width).arg(info.headWidth), owned)},
                 {.gap = 0}),
             matrix});
        page.add(
            shade(Anchor(names.back()) | results[results.size() - 2] | matrices[matrices.size() - 2] | matrix,
                  withAlpha(theme.muted, 0.5), narrow ? 1 : 6));
        const LinkStyle upwards{.colour = colour, .width = 2.5, .from = Side::Top, .to = Side::Bottom};
        const double middle = (lit + 0.5) / bands;
        page.add(arrow(whole, Anchor(matrix).at(middle, 1), upwards));
        page.add(arrow(Anchor(matrix).at(middle, 0), Anchor(result).at(middle, 1), upwards));
    }
    const Span heads = Span::around(chosen, stack.heads(), 4);
    std::vector<Nodes> key((heads.count + 1) / 2);
    for (const int head : heads.indices())
        key[(head - heads.first) / 2].push_back(headName(theme, head).onClick(controls::head.set(head)));
    const Node grid = gridOf(
        {names,
         results,
         arrows,
         matrices,
         {atLeast({1, 58}, {})},
         {{},
          gridOf(key, {.columnGap = 14, .rowGap = 2}),
          label("X", n, info.width),
          X,
          {},
          narrow ? Node()
                 : paragraphOf(i18n("Head %1 reads all %2 columns of X", chosen, info.width), owned, side)}},
        {.columnGap = narrow ? 6.0 : 22.0, .rowGap = 3});
    page.show(grid);

    noteLayer(page, layer);
    page.addFootnote(i18n("only the shapes are drawn, without biases"));
    if (info.keyHeads < info.heads)
        page.addFootnote(i18n("every %1 heads share their K and V", info.heads / info.keyHeads));
    const Stage query = info.positions == PositionScheme::Rotary ? Stage::UnrotatedQuery : Stage::Query;
    page.setNumbers(page.table(stack.trace, {stack.kind, query, layer, chosen}));
    page.setCaption(i18n("Head %1 owns the dark band of each learned matrix, and so of Q, K and V: %2 "
                         "columns. Each of those columns is computed from the whole width of X.",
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
    const Node left = columnOf(
        {heading(i18n("joined"), n, heads * each), joined, space(44),
         rowOf(apart, {.gap = 120.0 / heads, .wraps = false}),
         noteOf(i18n("the heads’ outputs (weights × V), each %1", QString("%1 × %2").arg(n).arg(each)))},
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
