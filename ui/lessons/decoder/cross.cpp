// Encoder–decoder attention, with each matrix on the side that it comes from.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

constexpr double keysY = 166;
constexpr double valuesY = 578;

void drawSuppliers(Page& page, const QRectF& cells) {
    const Theme& theme = page.theme();
    const QRectF decoderBox = rectAround({92, cells.center().y()}, 104, 84);
    const QRectF encoderBox = rectAround({1180, cells.center().y()}, 116, 84);
    drawBlock(page.part("decoder"), decoderBox, i18n("Decoder"), theme.query);
    drawArrow(page, {rightOf(decoderBox, 2), {cells.left() - 206, cells.center().y()}},
              {.stroke = theme.query, .width = 3});
    drawFormula(page, "\\q{Q}", {cells.left() - 50, cells.top() - 20}, {30});
    drawBlock(page.part("encoder"), encoderBox, i18n("Encoder"), theme.key);
    const double x = encoderBox.center().x();
    drawArrow(page, {topOf(encoderBox, 2), {x, keysY}, {cells.right() + 44, keysY}},
              {.stroke = theme.key, .width = 3});
    drawArrow(page, {bottomOf(encoderBox, 2), {x, valuesY}, {cells.right() + 44, valuesY}},
              {.stroke = theme.value, .width = 3});
    drawFormula(page, "\\k{K}", {cells.right() + 22, keysY}, {30});
    drawFormula(page, "\\v{V}", {cells.right() + 22, valuesY}, {30});
}

} // namespace

void cross(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledDecoder(page);
    const int layer = chooseLayer(page, stack, stack.trace->layers(Kind::Cross) - 1);
    const Head head{Kind::Cross, layer, chooseHead(page, stack)};
    const auto tableOf = [&](Stage stage) { return page.table(stack.trace, siteOf(head, stage)); };
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), V = tableOf(Stage::Value),
                weights = tableOf(Stage::Weights);
    const std::vector<Token>& source = stack.trace->keys(Kind::Cross);
    const std::vector<Token>& next = stack.trace->written();
    const int row = chooseRow(page, stack, strongestLink(weights.values, *stack.trace, Kind::Cross).y());
    const int key = largestAt(weights.values.row(row));
    const ColourScale scale = sharedScale({Q.values, K.values, V.values});

    const Slots columns = Slots::fit(380, 980, weights.columns(), chipPitch(source), 110, key);
    const Slots rows = Slots::fit(204, 540, weights.rows(), 33, 170, row);
    const QRectF cells(QPointF(columns.start, rows.start), QPointF(columns.end(), rows.end()));
    drawCells(page.part("weights"), cells, weights, rows.span, columns.span, {});
    drawTokenRow(page.part("source"), columns, 108, source,
                 {.height = 40, .size = textSize::token, .chosen = key, .chosenColour = theme.key});
    for (const int column : columns.indices()) {
        drawStrip(page.part("source key", column), rectAround({columns.centre(column), keysY}, 32, 58), K,
                  column, {theme.key, scale});
        drawStrip(page.part("source value", column), rectAround({columns.centre(column), valuesY}, 32, 58), V,
                  column, {theme.value, scale});
    }
    for (const int i : rows.indices()) {
        const double y = rows.centre(i), height = std::min(rows.pitch - 5, 40.0);
        const QRectF chip = rectAround({cells.left() - 150, y}, 100, height);
        drawChip(page.part("inputs").sub("token", i), chip, stack.tokens()[i],
                 {i == row ? theme.query : QColor(), textSize::token});
        page.hotspots.push_back({.area = chip, .click = showRow(i)});
        drawStrip(page.part("query", i), rectAround({cells.left() - 50, y}, 80, height - 6), Q, i,
                  {theme.query, scale});
        drawLabel(page.part("next", i), "→ " + labelOf(next[i]), {cells.right() + 10, y},
                  {textSize::label, i == row ? theme.text : theme.muted, i == row}, Qt::AlignLeft, 124);
    }
    drawRing(page.part("row"), rectAround({cells.center().x(), rows.centre(row)}, cells.width(), rows.pitch),
             theme.query);
    drawSuppliers(page, cells);
    drawFormula(page.part("formula"), R"(\text{softmax}(\q{Q}\k{K^T}/\sqrt{d_k})\,\v{V})", {40, 122}, {28},
                Qt::AlignLeft);
    drawColourBar(page.part("weight bar"), {80, valuesY, 150, 9}, {});

    page.setLegend(scale);
    page.setNumbers(weights);
    noteStrips(page, StripOptions().count, Q.columns());
    if (rows.partial() || columns.partial())
        page.addFootnote(
            i18n("%1 × %2 of %3 shown", rows.span.count, columns.span.count, formatShape(weights.values)));
    page.setCaption(i18n(
        "%1 target rows by %2 source columns, with no causal mask: the whole source may be read. To predict "
        "%3, the row of %4 gives %5 of its weight to %6.",
        weights.rows(), weights.columns(), inQuotes(labelOf(next[row]), 12), stack.quoted(row),
        formatPercent(weights.values(row, key)), inQuotes(labelOf(source[key]), 12)));
    page.setNotes(i18n(
        "This is the second of the decoder block’s three sublayers, and the only place where the source "
        "gets in. The formula is that of self-attention; only the origins differ. Every decoder layer reads "
        "the encoder’s last layer, through key and value matrices of its own. Rows are labelled with the "
        "token they read, but they look for the token they are about to write, shown on the right."));
}

} // namespace attnlab::lessons::decoder
