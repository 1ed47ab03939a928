// The lesson on one page, and its question.

#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = stack.trace->layers(stack.kind) - 1, n = stack.length();
    const QList<QColor> colours = headColours(theme, stack.heads());
    const std::vector<Table> weights = tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()});
    const ColourScale scale{.high = 0.7, .clipped = true};
    const bool narrow = page.isNarrow();
    const auto sheet = [&](const QList<QColor>& bands, double width) {
        return sheetOf(bands, {.size = {width, 64}, .rows = n});
    };
    const auto heading = [&](const QString& name) {
        return textOf(name, {narrow ? wordSize::note : wordSize::token, {}, true});
    };
    const auto toTheRight = [&](const Anchor& from, const Anchor& to, const QColor& colour) {
        page.add(arrow(from, to, {.colour = colour, .width = 2.5, .from = Side::Right, .to = Side::Left}));
    };

    const ModelInfo& info = stack.model->info();
    constexpr double width = 68;
    const Node X = sheet({theme.muted}, width), joined = sheet(colours, width);
    std::vector<Nodes> rows{{heading(i18n("1 Project")), heading(i18n("2 Attend"))}};
    for (int head = 0; head < stack.heads(); ++head) {
        const auto block = [&](const char* letter, const QColor& colour) {
            return blockOf(QString("$%1_%2$").arg(letter).arg(head), colour, {.size = {0, 56}});
        };
        const auto projection = [&](const char* role, const char* letter) {
            return formulaOf(QString(R"(\%1{%2_%3} = X\,\%1{W_%3^%2})").arg(role, letter).arg(head), {19});
        };
        const Node name =
            rowOf({headName(theme, head),
                   columnOf({projection("q", "Q"), projection("k", "K"), projection("v", "V")}, {.gap = 7})},
                  {.gap = 10});
        const CellsNode map = heatmapOf(weights[head], {.scale = scale,
                                                        .rowLabels = false,
                                                        .columnLabels = false,
                                                        .numbers = false,
                                                        .colourBar = false,
                                                        .dense = QSizeF(68, 68)});
        const Node output = block("Z", colours[head]);
        const Node square = atLeast({88, 88}, atMost({88, 88}, map));
        rows.push_back(
            {name,
             rowOf({formulaOf(
                        QString(R"(\frac{\q{Q_%1}\,\k{K_%1^T}}{\sqrt{%2}})").arg(head).arg(info.headWidth),
                        {22}),
                    narrow ? Node() : stepArrow("softmax"), square, signOf("×"), block("V", theme.value),
                    signOf("="), output},
                   {.gap = 4, .wraps = false})});
        page.add(shade(Anchor(name) | square | output, colours[head], 4));
        if (!narrow) {
            toTheRight(X, Anchor([name] { return grown(name->box(), 4); }), colours[head]);
            toTheRight(Anchor([output] { return grown(output->box(), 4); }),
                       Anchor(joined).at(0, (head + 0.5) / stack.heads()), colours[head]);
        }
    }
    rows.push_back({{}, noteOf(i18n("each Q, K, V and Z is %1 × %2", n, info.headWidth))});
    const auto stage = [&](const QString& title, const Node& picture, const QString& name, int height) {
        return columnOf({heading(title), picture, mathOf(name), shapeNote(theme, height, info.width)},
                        {.gap = 6, .centreOn = 1});
    };
    const Node input = stage(" ", X, "$X$", n), table = gridOf(rows, {.columnGap = 24, .rowGap = 12});
    const Node end =
        rowOf({stage(i18n("3 Join"), joined, QString("$Z_0 … Z_%1$").arg(stack.heads() - 1), n), signOf("×"),
               stage(i18n("4 Mix"), sheetOf(colours, {{width, width}, Qt::Horizontal}), "$W^O$", info.width),
               signOf("="), stage(" ", sheet({theme.muted}, width), i18n("output"), n)},
              {.gap = 4, .wraps = false});
    page.show(narrow ? columnOf({input, stepArrow(), table, stepArrow(), end})
                     : rowOf({input, space(34, 90), table, space(34, 90), end}, {.gap = 0}));
    noteLayer(page, layer);
    page.addFootnote(i18n("the maps are weights"));
    page.addFootnote(i18n("rows: queries; columns: keys"));
    page.setLegend(scale);
    page.setNumbers(weights.front());
    page.setCaption(
        i18n("Each head projects X and attends; the results are joined and mixed. Left open: none of these "
             "steps knows word order, so it must be supplied. The next lesson shows how."));
    page.setNotes(i18n("A score compares two vectors, wherever they stand. Without positions in X, no number "
                       "of heads could tell “Tom loves Mary” from “Mary loves Tom”."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const ModelInfo info = page.model(Architecture::Transformer)->info();
    const int columns = info.heads * info.headWidth;
    const bool revealed =
        page.ask(i18n("Each token keeps its %1 numbers, but a standard Transformer is given twice as many "
                      "heads. Does the learned matrix that makes the queries become A or B?",
                      info.width),
                 i18n("A, with %1 parameters as before. By convention a head’s width is the model’s width ÷ "
                      "the number of heads, so the same matrix is cut more finely.",
                      info.width * columns));
    const double side = page.isNarrow() ? 190 : 210;
    const auto cutInto = [&](const QString& name, int heads, int each, bool counted) {
        Nodes bands;
        for (int head = 0; head < heads; ++head)
            bands.push_back(columnOf({sheetOf({accent(theme, head)}, {.size = {side * each / columns, side}}),
                                      textOf(asText(each), {wordSize::note, theme.muted})},
                                     {.gap = 4}));
        const Node matrix = rowOf({textOf(asText(info.width), {wordSize::note, theme.muted}),
                                   rowOf(bands, {.gap = 0, .wraps = false})},
                                  {.gap = 6, .wraps = false});
        return columnOf({mathOf(name, {wordSize::token}), matrix,
                         formulaOf(QString("%1 × %2").arg(info.width).arg(heads * each)),
                         textOf(i18n("%1 parameters", info.width * heads * each), {wordSize::label, {}, true})
                             .hidden(!counted)},
                        {.gap = 12, .centreOn = 1});
    };
    const int twice = 2 * info.heads;
    const Node same = cutInto(i18n("A: %1 narrower heads", twice), twice, info.headWidth / 2, revealed);
    const Node wider =
        cutInto(i18n("B: %1 heads, each as wide as before", twice), twice, info.headWidth, revealed);
    if (revealed)
        page.add(outline(same, theme.text, false, 12));
    page.show(rowOf({cutInto(i18n("$\\q{W^Q}$ with %1 heads", info.heads), info.heads, info.headWidth, true),
                     stepArrow(), same, textOf(i18n("or")).hidden(revealed), wider.faded(revealed ? 0.4 : 1)},
                    {.gap = 22}));
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("the sizes of %1, without biases", info.name));
    page.setNotes(
        i18n("The number of heads decides where the cuts go, not how large the matrices are. More heads give "
             "more separate softmaxes, and so more tables of weights to hold in memory, while each head "
             "compares shorter vectors. A model with more heads would have to be trained that way."));
}

} // namespace attnlab::lessons::multi_head
