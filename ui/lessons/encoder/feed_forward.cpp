// The feed-forward layer: what it does to one row, and that it does nothing across rows.

#include "core/math/layers.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/encoder/lesson.h"

namespace attnlab::lessons::encoder {
namespace {

/// One long row, folded into lines of 16.
void drawUnits(const Part& part, const QRectF& rect, const Table& table, int row, const ColourScale& scale) {
    constexpr int perLine = 16;
    const CellGrid grid{rect, {0, (table.columns() + perLine - 1) / perLine}, {0, perLine}};
    drawBox(part, grown(rect, 3), {.stroke = part.theme().muted}, 4);
    for (const int line : grid.rows.indices()) {
        const int count = std::min(perLine, table.columns() - line * perLine);
        drawCells(part.sub("line", line), grid.cell(line, 0) | grid.cell(line, count - 1), table, {row, 1},
                  {line * perLine, count}, {.scale = scale, .numbers = false});
    }
}

void drawRelu(Page& page, const QRectF& box) {
    const Theme& theme = page.theme();
    const QPointF origin = box.center() + QPointF(0, 22);
    drawPanel(page, box);
    drawLine(page, {origin - QPointF(40, 0), origin + QPointF(40, 0)}, {.stroke = theme.rule});
    drawLine(page, {origin + QPointF(0, 14), origin - QPointF(0, 54)}, {.stroke = theme.rule});
    drawLine(page, {origin - QPointF(38, 0), origin}, {.stroke = theme.negative, .width = 4});
    drawLine(page, {origin, origin + QPointF(38, -46)}, {.stroke = theme.positive, .width = 4});
    drawLabel(page, "ReLU", topOf(box, 20), {textSize::token, {}, true});
    drawArrow(page, {leftOf(box, 28), leftOf(box, 3)}, {.width = 2});
    drawArrow(page, {rightOf(box, 3), rightOf(box, 28)}, {.width = 2});
}

/// The layer's own feed-forward function on other rows. Its biases are what the products leave unexplained.
Matrix feedForwardOf(const Stack& stack, int layer, const Matrix& rows) {
    const auto site = [&](Stage stage) { return Site{Kind::Encoder, stage, layer}; };
    const auto firstRow = [&](Stage stage) { return stack.trace->row(site(stage), 0); };
    const Matrix W1 = stack.model->parameter(site(Stage::Widened));
    const Matrix W2 = stack.model->parameter(site(Stage::FeedForwardOutput));
    return feedForward(rows, W1, firstRow(Stage::Widened) - linear(firstRow(Stage::AttentionNorm), W1), W2,
                       firstRow(Stage::FeedForwardOutput) - linear(firstRow(Stage::Activation), W2));
}

} // namespace

void widening(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseToken(page, stack);
    const auto tableOf = [&](Stage stage) { return page.table(stack.trace, {Kind::Encoder, stage, layer}); };
    const Table input = tableOf(Stage::AttentionNorm), wide = tableOf(Stage::Widened);
    const Table active = tableOf(Stage::Activation), output = tableOf(Stage::FeedForwardOutput);
    const ColourScale scale = sharedScale({input.values, active.values, output.values});
    const auto firing = (active.values.row(token).array() > 0).count();

    const QRectF first(80, 246, 44, 160), before(330, 156, 208, 340), after(742, 156, 208, 340),
        last(1156, 246, 44, 160);
    const auto drawMap = [&](const QRectF& from, const QRectF& to, const QString& tex, const QString& name) {
        drawFunnel(page, {from.topRight() + QPointF(4, 0), from.bottomRight() + QPointF(4, 0)},
                   {to.topLeft() - QPointF(4, 0), to.bottomLeft() - QPointF(4, 0)},
                   withAlpha(theme.muted, 0.13));
        const QPointF middle = (rightOf(from) + leftOf(to)) / 2;
        drawLabel(page, name, middle - QPointF(0, 22), {textSize::token, {}, true});
        drawFormula(page, tex, middle + QPointF(0, 16), {28});
    };
    drawMap(first, before, "×\\,W_1 + b_1", i18n("widen"));
    drawMap(after, last, "×\\,W_2 + b_2", i18n("narrow"));
    drawStrip(page.part("stage", 2).sub("strip"), first, input, token, {theme.text, scale, 0});
    drawUnits(page.part("wide"), before, wide, token, scale);
    drawRelu(page, rectAround({640, first.center().y()}, 132, 116));
    drawUnits(page.part("active"), after, active, token, scale);
    drawStrip(page.part("output"), last, output, token, {theme.text, scale, 0});
    const TextStyle note{18, theme.muted};
    drawFormula(page, "x", topOf(first, 22), {30});
    drawFormula(page, "\\text{FFN}(x)", topOf(last, 22) + QPointF(14, 0), {26});
    drawLabel(page, asText(input.columns()), bottomOf(first, 20), note);
    drawLabel(page, asText(output.columns()), bottomOf(last, 20), note);
    drawLabel(page, i18n("%1 units", wide.columns()), bottomOf(before, 22), note);
    drawLabel(page.part("firing"), i18n("%1 of them fire", firing), bottomOf(after, 22),
              {18, theme.positive, true});
    drawFormula(page.part("formula"), R"(\text{FFN}(x) = \pos{\text{max}(0,}\,xW_1 + b_1\pos{)}\,W_2 + b_2)",
                {640, 110}, {36});
    const Slots places = Slots::fit(90, 1190, stack.length(), chipPitch(stack.tokens()), 100, token);
    drawTokenRow(page.part("tokens"), places, 580, stack.tokens(),
                 {.chosen = token, .chosenColour = theme.weight, .click = showToken});

    page.setLegend(scale);
    page.setNumbers(active);
    page.setCaption(
        i18n("For %1, %2 of the %3 units fire; ReLU sets the rest to 0. The second matrix comes after it, so "
             "%4 of the outputs are negative. Click another token: other units fire.",
             stack.quoted(token), firing, active.columns(), (output.values.row(token).array() < 0).count()));
    page.setNotes(
        i18n("Attention moves information between tokens; this layer works on what each token now holds. "
             "Each unit tests the vector for some pattern, and if it fires, adds its own row of the second "
             "matrix to the output. Without ReLU between them, the two matrices would collapse into one. The "
             "result is added to the input and normalised, just as attention’s was. These two matrices hold "
             "about two thirds of an encoder layer’s parameters."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int token = chooseToken(page, stack);
    const Matrix original = stack.trace->matrix({Kind::Encoder, Stage::AttentionNorm});
    Table input{original};
    input.values.row(token) *= -1;
    const Table difference{feedForwardOf(stack, 0, input.values) - feedForwardOf(stack, 0, original),
                           labelsOf(stack.tokens())};
    const ColourScale scale = sharedScale({original, difference.values});
    const bool revealed = page.ask(
        i18n("Every number in the row of %1 has had its sign flipped. Which rows of the layer’s output will "
             "differ?",
             stack.quoted(token)),
        i18n("Only that one. The same small network is applied to each row separately, so the other rows "
             "come out exactly as before. Only attention carries a change from one token to another."));

    const Slots rows = Slots::fit(130, 610, stack.length(), 48, 200, token);
    drawLabel(page, i18n("what goes in"), {330, 108}, {textSize::token, {}, true});
    drawLabel(page, i18n("change in what comes out"), {950, 108}, {textSize::token, {}, true});
    drawBadge(page, i18n("changed, not retrained"), {640, 108}, theme.changed);
    if (!revealed)
        drawBlock(page.part("network", token), {560, rows.start + 4, 160, rows.end() - rows.start - 8},
                  i18n("Feed-forward"), theme.negative);
    for (const int row : rows.indices()) {
        const double y = rows.centre(row);
        const QColor colour = row == token ? theme.changed : theme.muted;
        const QRectF chip = rectAround({92, y}, 100, 40), in = rectAround({330, y}, 340, 36),
                     out = rectAround({950, y}, 340, 36);
        drawChip(page.part("tokens").sub("token", row), chip, stack.tokens()[row],
                 {row == token ? theme.changed : QColor()});
        page.hotspots.push_back({.area = chip, .click = showToken(row)});
        drawStrip(page.part("in", row), in, input, row, {colour, scale, 0});
        drawArrow(page.part("enter", row), {rightOf(in, 6), {556, y}},
                  {.stroke = colour, .width = row == token ? 3.5 : 1.5});
        drawArrow(page.part("leave", row), {{724, y}, leftOf(out, 6)},
                  {.stroke = revealed ? colour : theme.muted, .width = revealed && row == token ? 3.5 : 1.5});
        if (!revealed) {
            drawUnknown(page.part("unknown", row), out, theme.muted);
            continue;
        }
        drawBlock(page.part("network", row), rectAround({640, y}, 160, 38), i18n("Feed-forward"),
                  theme.negative);
        drawStrip(page.part("out", row), out, difference, row, {colour, scale, 0});
        drawLabel(page.part("size", row), formatNumber(difference.values.row(row).norm(), 2), {1182, y},
                  {textSize::token, colour, row == token});
    }
    if (revealed) {
        drawLabel(page, i18n("length"), {1182, 108}, {18, theme.muted});
        page.setNumbers(difference);
    }
    noteTokensShown(page, rows.span.count, rows.total);
    page.addFootnote(i18n("layer %1, with one row changed by hand", 0));
    page.setLegend(scale);
    page.setNotes(i18n(
        "This is why the layer is called position-wise. Embedding, the residual sum and layer normalisation "
        "work row by row too. The change doesn’t stay put for long, though: in the next layer’s attention "
        "this row supplies a key and a value to every token, and so all the rows can change."));
}

} // namespace attnlab::lessons::encoder
