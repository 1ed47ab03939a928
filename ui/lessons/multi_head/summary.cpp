// The lesson on one page, and its question.

#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {

void recap(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = bundledEncoder(page);
    const int layer = stack.trace->layers(stack.kind) - 1, n = stack.length();
    const QList<QColor> colours = headColours(theme, stack.heads());
    const std::vector<Table> weights = tablesOf(page, stack, Stage::Weights, layer, {0, stack.heads()});
    const ColourScale scale{.high = 0.7, .clipped = true};
    const bool narrow = page.isNarrow();
    const ModelInfo& info = stack.model->info();
    constexpr double width = 120, height = 64;
    const double projectWidth = narrow ? 0 : 262, attendWidth = narrow ? 0 : 270;
    const auto sheet = [&](const QList<QColor>& bands) {
        return sheetOf(bands, {.size = {width, height}, .rows = n});
    };
    const auto heading = [&](const QString& name, const QString& tex) {
        return columnOf({textOf(name, {wordSize::token, {}, true}), atLeast({0, 36}, formulaOf(tex, {20}))},
                        {.gap = 0});
    };
    const auto lane = [&](const Node& project, const Node& between, const Node& attend) {
        return rowOf({atLeast({projectWidth, 0}, project), atLeast({36, 0}, between),
                      atLeast({attendWidth, 0}, attend)},
                     {.gap = 4, .wraps = false});
    };

    const Node X = sheet({theme.muted}), joined = sheet(colours);
    Nodes lanes;
    for (int head = 0; head < stack.heads(); ++head) {
        const auto block = [&](const char* letter, const QColor& colour) {
            return blockOf(QString("$%1_%2$").arg(letter).arg(head), colour,
                           {.size = {0, height}, .textSize = 20});
        };
        const CellsNode map = heatmapOf(weights[head], {.scale = scale,
                                                        .rowLabels = false,
                                                        .columnLabels = false,
                                                        .numbers = false,
                                                        .colourBar = false,
                                                        .dense = QSizeF(60, 60)});
        const Node project = rowOf(
            {headName(theme, head), block("Q", theme.query), block("K", theme.key), block("V", theme.value)},
            {.gap = 6, .wraps = false});
        const Node attend = rowOf({atLeast({84, 84}, atMost({84, 84}, map)), signOf("×"),
                                   block("V", theme.value), signOf("="), block("Z", colours[head])},
                                  {.gap = 4, .wraps = false});
        lanes.push_back(
            panelOf(lane(project, rowOf({stepArrow()}, {.wraps = false}), attend), {colours[head], 5}));
        const LinkStyle style{.colour = colours[head], .width = 2.5, .from = Side::Right, .to = Side::Left};
        if (!narrow) {
            page.add(arrow(X, lanes.back(), style));
            page.add(arrow(lanes.back(), Anchor(joined).at(0, (head + 0.5) / stack.heads()), style));
        }
    }
    const auto named = [&](const QString& name, const Node& picture, int rows) {
        return columnOf(
            {atLeast({0, 30}, mathOf(name)), picture, atLeast({0, 30}, shapeNote(theme, rows, info.width))},
            {.gap = 4});
    };
    const Node project = heading(i18n("1 Project"), R"(X\,\q{W^Q},\;X\,\k{W^K},\;X\,\v{W^V})");
    const Node attend = heading(
        i18n("2 Attend"), QString(R"(\text{softmax}(\q{Q}\k{K^T}/\sqrt{%1})\,\v{V})").arg(info.headWidth));
    const Nodes headings{{},
                         {},
                         lane(project, {}, attend),
                         {},
                         heading(i18n("3 Join"), QString("Z_0, …, Z_%1").arg(stack.heads() - 1)),
                         {},
                         heading(i18n("4 Mix"), "×\\,W^O")};
    const Nodes pictures{named("$X$", X, n),
                         atLeast({42, 0}, {}),
                         columnOf(lanes, {.gap = 7}),
                         atLeast({46, 0}, {}),
                         named(i18n("joined"), joined, n),
                         signOf("×"),
                         named("$W^O$", sheetOf(colours, {{width, width}, Qt::Horizontal}), info.width),
                         signOf("="),
                         named(i18n("output"), sheet({theme.muted}), n)};
    const Node sizes = lane(noteOf(i18n("each %1 × %2", n, info.headWidth)), {},
                            noteOf(i18n("weights, %1 × %1", n)).aligned(Qt::AlignLeft));
    page.show(narrow ? columnOf({pictures[0], headings[2], pictures[2], headings[4], pictures[4], headings[6],
                                 pictures[6], pictures[7], pictures[8]},
                                {.gap = 10})
                     : gridOf({headings, pictures, {{}, {}, sizes}}, {.columnGap = 4, .rowGap = 4}));
    noteLayer(page, layer);
    page.setLegend(scale);
    page.setNumbers(weights.front());
    page.setCaption(
        i18n("Each head projects X and attends; the results are joined, and mixed back into the shape "
             "of X. Still missing: none of these four steps knows the order of the words."));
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
