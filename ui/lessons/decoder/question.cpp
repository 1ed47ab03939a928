// The first row under the causal mask.

#include "core/math/attention.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// The first layer's heads: their dot products until the answer is out, and then their weights.
void drawFirstRows(Page& page, const Stack& stack, bool revealed) {
    const Theme& theme = page.theme();
    std::vector<Table> tables;
    std::vector<Matrix> values;
    for (int head = 0; head < stack.heads(); ++head) {
        tables.push_back(
            page.table(stack.trace, {Kind::Decoder, revealed ? Stage::Weights : Stage::Products, 0, head}));
        values.push_back(tables.back().values);
    }
    const ColourScale scale = revealed ? ColourScale{} : sharedScale(values);
    const CellGrid maps{{830, 150, 410, 400}, {0, (stack.heads() + 1) / 2}, {0, 2}};
    drawLabel(page, i18n("The trained model’s heads in layer %1", 0), topOf(maps.area, 22),
              {textSize::label, theme.muted});
    for (int head = 0; head < stack.heads(); ++head) {
        const CellGrid grid = drawMatrix(page.part("head", head), grown(maps.cell(head / 2, head % 2), -12),
                                         tables[head], theme.rule, {.scale = scale, .numbers = false});
        drawRing(page.part("first", head), grid.cell(0, 0) | grid.cell(0, stack.length() - 1), theme.query);
    }
    drawMathLabel(page, revealed ? i18n("weights") : "$\\q{Q}\\k{K^T}$", {842, 578},
                  {textSize::label, theme.weight}, Qt::AlignLeft);
    drawColourBar(page.part("weight bar"), {1020, 574, 130, 9}, scale);
}

} // namespace

void question(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledDecoder(page);
    const Table scores = page.editable("first row", Matrix{{-2, 1, 5, 3}});
    const int count = scores.columns();
    const Table hidden{masked(scores.values, causalMask(1, count))};
    Table weights{softmax(hidden.values)};
    weights.masked = !causalMask(1, count);
    const bool revealed =
        page.ask(i18n("The start token scores itself %1, and its highest score is %2. What are its weights "
                      "after the mask and softmax?",
                      plainNumber(scores.values(0, 0)), plainNumber(scores.values.maxCoeff())),
                 i18n("1, 0, 0, 0, whatever the scores. The first row may see only itself, and softmax over "
                      "a single score is always 1. Edit the scores and see; the trained model’s first rows, "
                      "on the right, agree."));

    const ColourScale scale = ColourScale::signedFor(scores.values);
    const std::tuple<const Table*, QString, QString> lines[] = {{&scores, i18n("scores"), {}},
                                                                {&hidden, i18n("masked"), i18n("Mask")},
                                                                {&weights, i18n("weights"), "softmax"}};
    for (int line = 0; line < 3; ++line) {
        const auto& [table, name, operation] = lines[line];
        const QRectF rect(190, 150 + 176 * line, 560, 88);
        drawLabel(page, name, leftOf(rect, 20), {textSize::caption, line == 2 ? theme.weight : theme.muted},
                  Qt::AlignRight);
        if (line > 0) {
            drawArrow(page, {topOf(rect, 78), topOf(rect, 10)}, {.width = 2.5});
            drawLabel(page, operation, topOf(rect, 46) + QPointF(18, 0), {textSize::token, theme.muted},
                      Qt::AlignLeft);
        }
        if (line > 0 && !revealed) {
            for (const QRectF& cell : splitColumns(rect, QList<double>(count, 1), 8))
                drawUnknown(page.part("unknown", line), cell, line == 2 ? theme.weight : theme.muted);
            continue;
        }
        const CellGrid grid = drawMatrix(page.part("line", line), rect, *table, theme.rule,
                                         {line == 2 ? ColourScale{} : scale});
        if (line == 0)
            drawColumnNames(
                page, grid,
                {labelOf(stack.tokens()[0]), i18n("word %1", 1), i18n("word %1", 2), i18n("word %1", 3)},
                theme.key);
    }

    drawFirstRows(page, stack, revealed);
    page.setLegend(scale);
    page.addFootnote(i18n("Made by hand: click a number to change it"));
    page.setNotes(i18n("This makes a handy check on any decoder’s heatmap: the top left cell must be exactly "
                       "1, and the rest of that row exactly 0. If it isn’t, the mask is missing, transposed "
                       "or applied in the wrong place. The first word can still depend on the source, "
                       "through the encoder–decoder attention that follows."));
}

} // namespace attnlab::lessons::decoder
