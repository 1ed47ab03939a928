// The lesson on one page, and its question.

#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {

void recap(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const int layer = stack.trace->layers(stack.kind) - 1, n = stack.length();
    const QList<QColor> colours = headColours(theme, stack.heads());
    const Span shown = chooseHeads(page, stack);
    const std::vector<Table> weights = tablesOf(page, stack, Stage::Weights, layer, shown);
    const ColourScale scale{.high = 0.7, .clipped = true};
    const bool narrow = page.isNarrow();
    const ModelInfo& info = stack.model->info();
    constexpr double width = 120, height = 64;
    const double projectWidth = narrow ? 0 : 290, attendWidth = narrow ? 0 : 250;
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
    for (const int head : shown.indices()) {
        const auto block = [&](const char* letter, const QColor& colour) {
            return blockOf(QString("$%1_{%2}$").arg(letter).arg(head), colour,
                           {.size = {50, 32}, .textSize = 20});
        };
        const CellsNode map = heatmapOf(weights[head - shown.first], {.scale = scale,
                                                                      .rowLabels = false,
                                                                      .columnLabels = false,
                                                                      .numbers = false,
                                                                      .colourBar = false,
                                                                      .dense = QSizeF(60, 60)});
        const Node asking =
            rowOf({block("Q", theme.query), block("K", theme.key)}, {.gap = 4, .wraps = false});
        const Node V = block("V", theme.value), times = ringOf("×"), Z = block("Z", colours[head]);
        const Node project = rowOf({headName(theme, head), columnOf({atLeast({0, 60}, asking), V},
                                                                    {.gap = 0, .align = Qt::AlignRight})},
                                   {.gap = 16, .wraps = false});
        const Node attend = rowOf({atLeast({64, 64}, atMost({64, 64}, map)), times, Z},
                                  {.gap = narrow ? 20.0 : 36.0, .wraps = false});
        lanes.push_back(
            panelOf(rowOf({atLeast({projectWidth, 0}, project), atLeast({attendWidth, 0}, attend)},
                          {.gap = narrow ? 24.0 : 44.0, .align = Qt::AlignTop, .wraps = false}),
                    {colours[head], 4}));
        page.add(arrow(asking, map.cells(),
                       {.route = LinkStyle::Route::Straight, .from = Side::Right, .to = Side::Left}));
        page.add(arrow(map.cells(), times));
        page.add(arrow(times, Z));
        page.add(arrow(V, times,
                       {.colour = theme.value,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Right,
                        .to = Side::Bottom}));
        const LinkStyle style{.colour = colours[head], .width = 2.5, .from = Side::Right, .to = Side::Left};
        if (!narrow)
            page.add(arrow(X, lanes.back(), style));
    }
    const Node allLanes = columnOf(lanes, {.gap = 6});
    if (!narrow) {
        page.add(bracket(allLanes, Side::Right));
        page.add(arrow(Anchor(allLanes).at(1.02, 0.5), joined,
                       {.width = 2.5, .from = Side::Right, .to = Side::Left}));
    }
    const auto named = [&](const QString& name, const Node& picture, int rows,
                           std::optional<int> columns = {}) {
        return columnOf({atLeast({0, 30}, mathOf(name)), picture,
                         atLeast({0, 30}, shapeNote(theme, rows, columns.value_or(info.width)))},
                        {.gap = 4});
    };
    const Node project = heading(i18n("1 Project"), R"(X\,\q{W_i^Q},\;X\,\k{W_i^K},\;X\,\v{W_i^V})");
    const long root = std::lround(std::pow(stack.trace->scale(stack.kind), -2));
    const QString divided = root > 1 ? QString(R"(/\sqrt{%1})").arg(root) : QString();
    const Node attend =
        heading(i18n("2 Attend"), QString(R"(\text{softmax}(\q{Q_i}\k{K_i^T}%1)\,\v{V_i})").arg(divided));
    const Nodes headings{{},
                         {},
                         lane(project, {}, attend),
                         {},
                         heading(i18n("3 Join"), QString("Z_0, …, Z_{%1}").arg(stack.heads() - 1)),
                         {},
                         heading(i18n("4 Mix"), "×\\,W^O")};
    const int joinedWidth = info.heads * info.headWidth;
    const Nodes pictures{named("$X$", X, n),
                         atLeast({42, 0}, {}),
                         allLanes,
                         atLeast({46, 0}, {}),
                         named(i18n("joined"), joined, n, joinedWidth),
                         signOf("×"),
                         named("$W^O$", sheetOf(colours, {{width, width}, Qt::Horizontal}), joinedWidth),
                         signOf("="),
                         named(i18n("output"), sheet({theme.muted}), n)};
    page.show(narrow ? columnOf({pictures[0], headings[2], pictures[2], headings[4], pictures[4], headings[6],
                                 pictures[6], pictures[7], pictures[8]},
                                {.gap = 10})
                     : gridOf({headings, pictures}, {.columnGap = 4, .rowGap = 4}));
    noteLayer(page, layer);
    if (stack.kind == Kind::Decoder || info.positions == PositionScheme::Bias)
        page.addFootnote(i18n("the formula leaves out masks and position terms"));
    page.setLegend(scale);
    page.setNumbers(weights.front());
    page.setCaption(
        i18n("Each head projects X and attends; the results are joined, and mixed back into the shape "
             "of X. Next: these steps ignore word order, so how did the heads know it?"));
    page.setNotes(i18n("A score compares two vectors, wherever they stand. Without positions in X, no number "
                       "of heads could tell “Tom loves Mary” from “Mary loves Tom”."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = anyTransformer(page);
    const ModelInfo& info = model->info();
    if (!info.family.empty())
        page.sourceOf(firstStackOf(page, model, {.sourceIds = std::vector{0}}).trace);
    const int columns = info.heads * info.headWidth;
    const bool revealed = page.ask(
        i18n("Each token keeps its %1 numbers, but a standard Transformer is given twice as many "
             "heads. Does the learned matrix that makes the queries become A or B?",
             info.width),
        i18n("No: it is A, with %1 parameters as before. By convention a head’s width is the model’s width ÷ "
             "the number of heads, so the same matrix is cut more finely.",
             info.width * columns));
    const double side = page.isNarrow() ? 190 : 210;
    const auto cutInto = [&](const QString& name, int heads, int each, bool counted) {
        const bool narrowBands = info.heads > 4;
        Nodes bands;
        for (int head = 0; head < heads; ++head)
            bands.push_back(
                columnOf({sheetOf({accent(theme, head)}, {.size = {side * each / columns, side}}),
                          narrowBands ? Node() : textOf(asText(each), {wordSize::note, theme.muted})},
                         {.gap = 4}));
        const Node matrix = rowOf({textOf(asText(info.width), {wordSize::note, theme.muted}),
                                   rowOf(bands, {.gap = 0, .wraps = false})},
                                  {.gap = 6, .wraps = false});
        return columnOf(
            {mathOf(name, {wordSize::token}), matrix,
             formulaOf(narrowBands ? QString("%1 × (%2 × %3)").arg(info.width).arg(heads).arg(each)
                                   : QString("%1 × %2").arg(info.width).arg(heads * each)),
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
