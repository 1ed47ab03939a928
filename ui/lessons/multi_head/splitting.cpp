// How the width is shared among the heads, and put together again.

#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// An arrow along the whole height of one of a sheet's bands, with its length, where the band has room.
Link heightOfBand(const Node& sheet, int band, int bands, int length, const QColor& ink) {
    return {[=](const Part& part, const Metrics& metrics) {
                const QRectF box = sheet->box();
                const TextStyle style{metrics.text(wordSize::label), ink, true};
                const QPointF middle(box.left() + (band + 0.5) * box.width() / bands, box.center().y());
                if (textWidth(asText(length), style) + 8 > box.width() / bands)
                    return;
                drawLabel(part.sub("length"), asText(length), middle, style);
                for (const int way : {-1, 1})
                    drawArrow(part.sub("way", way),
                              {middle + QPointF(0, way * style.size),
                               middle + QPointF(0, way * (box.height() / 2 - 4))},
                              {.stroke = ink, .width = 2.5});
            },
            false};
}

} // namespace

void split(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const ModelInfo& info = stack.model->info();
    const int layer = chooseTellingLayer(page, stack);
    const int chosen = chooseHead(page, stack, 1);
    const int n = stack.length();
    const QColor colour = accent(theme, chosen);
    constexpr double side = 264, height = 98, small = 0.3;

    const auto heading = [&](const QString& tex, int rows, int columns) {
        return rowOf({formulaOf(tex), shapeNote(theme, rows, columns)}, {.gap = 10, .wraps = false});
    };
    const auto stage = [&](const Node& name, const Node& sheet, const Node& under) {
        return columnOf({name, sheet, under}, {.gap = 6, .centreOn = 1});
    };
    const auto bandNames = [&](const std::function<Node(int head, const QColor&)>& nameOf) {
        Nodes names;
        for (const int head : (info.heads <= 4 ? Span{0, info.heads} : Span{chosen, 1}).indices())
            names.push_back(atLeast({side / info.heads, 0},
                                    nameOf(head, accent(theme, head)).onClick(controls::head.set(head))));
        return rowOf(names, {.gap = 0, .wraps = false});
    };
    const auto claim = [&](const QString& text) {
        return paragraphOf(text, {wordSize::label, colour, true}, side);
    };
    const QList<QColor> colours = headColours(theme, info.heads);
    const int columns = info.heads * info.headWidth;
    const Node X = sheetOf({theme.muted}, {.size = {side, height}, .rows = n});
    const Node W = sheetOf(colours, {.size = {side, side}, .litBand = chosen});
    page.add(bracket(X, Side::Bottom, colour));
    page.add(heightOfBand(W, chosen, info.heads, info.width, inkOn(colour)));
    const Node projection = rowOf(
        {stage(heading("X", n, info.width), X,
               columnOf({space(10), claim(i18n("Head %1 reads all %2 columns of X", chosen, info.width))},
                        {.gap = 0})),
         signOf("×"),
         stage(heading(R"(\q{W^Q})", info.width, columns), W, bandNames([&](int head, const QColor& own) {
                   return textOf(i18n("head %1", head), {17, own, head == chosen});
               })),
         signOf("="),
         stage(heading(R"(\q{Q})", n, columns),
               sheetOf(colours, {.size = {side, height}, .litBand = chosen, .rows = n}),
               columnOf({bandNames([](int head, const QColor& own) {
                             return formulaOf(QString("Q_{%1}").arg(head), {24, own});
                         }),
                         claim(i18n("and gets %1 columns of Q", info.headWidth))},
                        {.gap = 8}))},
        {.gap = 24});

    const auto alike = [&](const char* role, const char* letter) {
        const auto sheet = [&](double tall) {
            return sheetOf(headColours(theme, info.keyHeads),
                           {.size = {small * side, small * tall}, .litBand = info.keyHeadOf(chosen)});
        };
        const auto name = [&](const char* tex) { return formulaOf(QString(tex).arg(role, letter), {26}); };
        return rowOf({name(R"(X × \%1{W^%2})"), sheet(side), name(R"(= \%1{%2})"), sheet(height)},
                     {.gap = 10, .wraps = false});
    };
    page.show(
        columnOf({projection,
                  panelOf(rowOf({textOf(i18n("Likewise:")), alike("k", "K"), alike("v", "V")}, {.gap = 50}),
                          {.padding = 8})},
                 {.gap = 14}));

    noteLayer(page, layer);
    page.addFootnote(i18n("a bias is added too"));
    if (info.keyHeads < info.heads)
        page.addFootnote(i18n("every %1 heads share their K and V", info.heads / info.keyHeads));
    const Stage query = info.positions == PositionScheme::Rotary ? Stage::UnrotatedQuery : Stage::Query;
    page.setNumbers(page.table(stack.trace, {stack.kind, query, layer, chosen}));
    page.setCaption(
        i18n("Head %1 owns the solid band of each learned matrix. That band has a row for every column "
             "of X, so the head reads the whole input, and only the result is cut up.",
             chosen));
    page.setNotes(
        i18n("It is a common slip to think that each head sees a slice of the embedding: what is sliced is "
             "the output of the projection. "
             "Equivalently, each head has three narrow matrices of its own, each as tall as X is wide. "
             "Programs keep them side by side, so that one multiplication serves all heads."));
}

void join(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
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
        {byWidth(space((side - height) / 2 - 6), {}), heading(i18n("joined"), n, heads * each), joined,
         space(44), rowOf(apart, {.gap = 120.0 / heads, .wraps = false}),
         noteOf(i18n("the heads’ outputs (weights × V), each %1", QString("%1 × %2").arg(n).arg(each)))},
        {.gap = 6, .centreOn = 2});
    const Node matrix = columnOf({heading("$W^O$", heads * each, output.columns()),
                                  sheetOf(colours, {{side, side}, Qt::Horizontal}),
                                  noteOf(i18n("learned: %1 rows for each head", each))},
                                 {.gap = 6, .centreOn = 1});
    const Node result = ruled({theme.muted}, side);
    const Node right = columnOf({heading(i18n("shaped like $X$"), n, output.columns()), result,
                                 noteOf(i18n("solid: the row of %1", stack.quoted(token)))},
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
