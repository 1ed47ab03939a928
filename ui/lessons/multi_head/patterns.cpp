// The heads of one layer, side by side.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// A longer sentence is shown whole, and this many of its tokens close up.
constexpr int mostLabelled = 11;
constexpr int closeUpTokens = 9;

/// One stage of the heads in view, on one scale.
struct Patterns {
    QString key;
    std::vector<Table> tables;
    ColourScale scale;
};

/// Where the first head's map goes, with room for its labels, and where each head's column is.
struct PatternGrid {
    PatternGrid(const Table& table, Span heads) : first(heads.first) {
        options.numbers = table.rows() <= 5;
        probe = layOutHeatmap({0, 0, 340, 250}, table, options);
        above = probe.cells.top() - probe.bounds.top();
        columns = Slots::fit(84 + probe.rowLabelRoom, 1236, heads.count, 1, 300);
    }

    QRectF place(int column, double top, double height) const {
        const double width = std::min(probe.cells.width(), columns.pitch - 28);
        return {columns.centre(column) - width / 2, top, width, height};
    }

    void drawMaps(Page& page, const Patterns& patterns, double top, double height, bool columnLabels) const {
        for (const int i : columns.indices()) {
            HeatmapLayout layout = probe;
            layout.cells = place(i, top, height);
            layout.bounds = layout.cells.adjusted(-probe.rowLabelRoom, columnLabels ? -above : 0, 0, 0);
            HeatmapOptions used = options;
            used.scale = patterns.scale;
            used.rowLabels = i == 0;
            used.columnLabels = columnLabels;
            drawHeatmap(page.part(patterns.key, first + i), layout, patterns.tables[i], used);
        }
    }

    HeatmapOptions options{.stretch = 1.6,
                           .colourBar = false,
                           .overflow = HeatmapOptions::Overflow::Thin,
                           .align = Qt::AlignLeft | Qt::AlignTop};
    int first;
    HeatmapLayout probe;
    double above = 0;
    Slots columns;
};

void drawLineName(Page& page, int line, const QString& name, double y, const QColor& colour) {
    const TextStyle style{textSize::token, colour, true};
    drawRotatedLabel(page.part("stage", line), name, {52, y + textWidth(name, style) / 2}, -90, style);
}

PatternGrid drawScoresOverWeights(Page& page, Span heads, const Patterns& scores, const Patterns& weights) {
    PatternGrid grid(scores.tables.front(), heads);
    const Theme& theme = page.theme();
    const double height = (444 - grid.above) / 2, top = 114 + grid.above, lower = top + height + 28;
    grid.drawMaps(page, scores, top, height, true);
    grid.drawMaps(page, weights, lower, height, false);
    for (const int i : grid.columns.indices())
        drawArrow(page.part("softmax", grid.first + i),
                  {{grid.columns.centre(i), lower - 24}, {grid.columns.centre(i), lower - 3}},
                  {.stroke = theme.weight, .width = 2});
    drawLineName(page, 0, i18n("scores"), top + height / 2, theme.muted);
    drawLineName(page, 1, i18n("weights"), lower + height / 2, theme.weight);
    drawColourBar(page.part("weight bar"), {1080, 600, 110, 9}, weights.scale);
    page.setLegend(scores.scale);
    return grid;
}

/// The pinned cell of any of the heads, or else the middle of the diagonal.
QPoint closeUpFocus(const Page& page, const Patterns& patterns) {
    const int middle = patterns.tables.front().rows() / 2;
    QPoint focus(middle, middle);
    for (const Table& table : patterns.tables)
        focus = pinnedIn(page, table, focus);
    return focus;
}

Patterns cropped(Patterns patterns, Span rows, Span columns) {
    for (Table& table : patterns.tables) {
        table.values = table.values.block(rows.first, columns.first, rows.count, columns.count).eval();
        if (table.masked.size() > 0)
            table.masked = table.masked.block(rows.first, columns.first, rows.count, columns.count).eval();
        table.rowLabels = table.rowLabels.mid(rows.first, rows.count);
        table.columnLabels = table.columnLabels.mid(columns.first, columns.count);
        for (const int row : rows.indices())
            table.origin->rows << row;
        for (const int column : columns.indices())
            table.origin->columns << column;
    }
    return patterns;
}

PatternGrid drawWholeOverCloseUp(Page& page, Span heads, const Patterns& patterns) {
    const Theme& theme = page.theme();
    const QPoint focus = closeUpFocus(page, patterns);
    const int length = patterns.tables.front().rows();
    const Span rows = Span::around(focus.y(), length, closeUpTokens);
    const Span columns = Span::around(focus.x(), length, closeUpTokens);
    const Patterns closeUp = cropped(patterns, rows, columns);
    PatternGrid grid(closeUp.tables.front(), heads);
    constexpr double top = 114, height = 20.0 * closeUpTokens, lower = 586 - height;
    const double side = std::min(lower - grid.above - 8 - top, grid.columns.pitch - 28);
    for (const int i : grid.columns.indices()) {
        const Table& table = patterns.tables[i];
        const Part part = page.part("whole", grid.first + i);
        const QRectF rect = rectAround({grid.columns.centre(i), top + side / 2}, side, side);
        const CellGrid whole{rect, {0, table.rows()}, {0, table.columns()}};

        drawCells(part, rect, table, whole.rows, whole.columns,
                  {.scale = patterns.scale, .numbers = false, .gaps = false});
        drawRing(part.sub("window"),
                 whole.cell(rows.first, columns.first) | whole.cell(rows.last(), columns.last()),
                 theme.query);
    }
    grid.drawMaps(page, closeUp, lower, height, true);
    drawLineName(page, 0, i18n("whole sentence"), top + side / 2, theme.muted);
    drawLineName(page, 1, i18n("close up"), lower + height / 2, theme.query);
    if (page.setup().onScreen)
        page.addFootnote(i18n("click a cell to move the close-up"));
    page.setLegend(patterns.scale);
    return grid;
}

Table stackedWeights(const Patterns& weights, Span heads) {
    const Table& first = weights.tables.front();
    Table all{Matrix(heads.count * first.rows(), first.columns()), {}, first.columnLabels};
    for (const int head : heads.indices()) {
        all.values.middleRows(all.rowLabels.size(), first.rows()) = weights.tables[head - heads.first].values;
        for (const QString& token : first.rowLabels)
            all.rowLabels << i18n("head %1", head) + ": " + token;
    }
    return all;
}

} // namespace

void patterns(Page& page) {
    const Stack stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    const bool isLong = stack.length() > mostLabelled;
    Patterns scores{"scores"}, weights{"weights"};
    std::vector<Matrix> allScores;
    Vector tops(heads.count);
    for (const int head : heads.indices()) {
        scores.tables.push_back(page.table(stack.trace, {stack.kind, Stage::Scores, layer, head}));
        weights.tables.push_back(page.table(stack.trace, {stack.kind, Stage::Weights, layer, head}));
        allScores.push_back(scores.tables.back().values);
        tops[head - heads.first] = weights.tables.back().values.rowwise().maxCoeff().mean();
    }
    const Table numbers = stackedWeights(weights, heads);
    const float largest = numbers.values.maxCoeff();
    scores.scale = sharedScale(allScores);
    // Among many tokens, a few large weights would leave all the others too faint to see.
    weights.scale = weightScaleUpTo(isLong ? tops.mean() : largest);
    weights.scale.clipped = largest > weights.scale.high;

    const bool showScores =
        isLong && page.choice("shown", i18n("Show"), {i18n("weights"), i18n("scores")}) == 1;
    const PatternGrid grid = isLong ? drawWholeOverCloseUp(page, heads, showScores ? scores : weights)
                                    : drawScoresOverWeights(page, heads, scores, weights);
    for (const int i : grid.columns.indices())
        drawLabel(page.part("head", heads.first + i), i18n("head %1", heads.first + i),
                  {grid.columns.centre(i), 96}, {textSize::token, {}, true});
    drawLabel(page, queryKeyAxes(), {grid.columns.start + 14, 604}, {textSize::smallest, page.theme().muted},
              Qt::AlignLeft);
    page.setNumbers(numbers);
    page.setCaption(i18n("The same sentence in every head, on shared colour scales. A row’s largest weight "
                         "averages %1 in head %2, the sharpest here, and %3 in head %4, the most spread out.",
                         formatNumber(tops.maxCoeff(), 2), heads.first + largestAt(tops),
                         formatNumber(tops.minCoeff(), 2), heads.first + largestAt(-tops)));
    page.setNotes(i18n(
        "Each head multiplies its own slice of Q by its own slice of K, and has its own softmax. Nothing "
        "tells the heads to differ: they start from different random numbers, and a head that only repeats "
        "another does little to lower the error. Look for a diagonal (a token reads itself), a line beside "
        "it (a neighbour) or a column (everyone reads one token). Then try another layer."));
}

} // namespace attnlab::lessons::multi_head
