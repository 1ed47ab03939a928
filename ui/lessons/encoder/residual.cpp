// The residual path.

#include "core/math/embedding.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/encoder/lesson.h"

namespace attnlab::lessons::encoder {
namespace {

/// Two vectors and their sum lie in one plane, so their lengths and angles can be drawn truly.
void drawTriangle(Page& page, const QRectF& area, const Vector& input, const Vector& update, bool cut) {
    const Theme& theme = page.theme();
    const double along = std::clamp(cosine(input, update), -1.0F, 1.0F);
    const QPointF x(input.norm(), 0);
    const QPointF u = update.norm() * QPointF(along, -std::sqrt(1 - along * along));
    const QPointF sum = cut ? u : x + u;
    const QRectF extent = QPolygonF({{0, 0}, x, x + u, u}).boundingRect();
    const double zoom = std::min(area.width() / std::max(extent.width(), 1e-6),
                                 area.height() / std::max(extent.height(), 1e-6));
    const auto at = [&](QPointF point) { return area.center() + zoom * (point - extent.center()); };
    QPainterPath face;
    face.addPolygon(QPolygonF({at({}), at(x), at(x + u)}));
    if (!cut)
        page.part("triangle").add(PathMark{face, {.fill = theme.tint(theme.weight, 0.08)}});
    drawArrow(page.part("input arrow").faded(cut ? 0.35 : 1), {at({}), at(x)},
              {.stroke = theme.muted, .width = 4, .dashed = cut});
    drawArrow(page.part("update arrow"), {at(sum - u), at(sum)}, {.stroke = theme.weight, .width = 4});
    if (!cut)
        drawArrow(page.part("sum arrow"), {at({}), at(sum)}, {.stroke = theme.text, .width = 4});
    if (!cut)
        drawLabel(page.part("sum length"), i18n("sum, length %1", formatNumber((input + update).norm(), 1)),
                  at(sum * 0.6) - QPointF(12, 16), {18}, Qt::AlignRight);
    drawLabel(page.part("input length"), i18n("input, length %1", formatNumber(x.x(), 1)),
              at(x / 2) + QPointF(0, 20), {18, theme.muted});
    drawLabel(page.part("update length"), i18n("update, length %1", formatNumber(update.norm(), 1)),
              at(sum - u / 2 + QPointF(std::abs(u.x()) / 2, 0)) + QPointF(14, -6), {18, theme.weight},
              Qt::AlignLeft);
}

/// The token with the longest update, leaving out the full stop and the end token.
int mostUpdated(const Stack& stack, int layer) {
    const Matrix update = stack.trace->matrix({Kind::Encoder, Stage::AttentionOutput, layer});
    return largestAt(update.topRows(std::max(1, stack.length() - 2)).rowwise().norm().transpose());
}

/// For each token, the length of its input beside that of its update.
void drawLengths(Page& page, const QRectF& panel, const Stack& stack, const Matrix& inputs,
                 const Matrix& updates, int token) {
    const Theme& theme = page.theme();
    const Part part = page.part("lengths");
    const Vector lengths[] = {inputs.rowwise().norm().transpose(), updates.rowwise().norm().transpose()};
    const QColor colours[] = {theme.muted, theme.weight};
    const double unit = 84 / std::max({lengths[0].maxCoeff(), lengths[1].maxCoeff(), 1e-6F});
    const double foot = panel.bottom() - 54;
    const Slots places = Slots::fit(panel.left() + 44, panel.right() - 44, stack.length(),
                                    chipPitch(stack.tokens(), 52), 96, token);
    drawPanel(page.part("effect"), panel);
    drawLabel(part, i18n("length of each token’s vectors"), panel.topLeft() + QPointF(18, 22),
              {18, theme.muted}, Qt::AlignLeft);
    drawBadge(part, i18n("input"), panel.topRight() + QPointF(-150, 22), colours[0]);
    drawBadge(part, i18n("update"), panel.topRight() + QPointF(-58, 22), colours[1]);
    for (const int column : places.indices())
        for (const int side : {0, 1})
            drawBox(part.sub("bar", 2 * column + side).faded(column == token ? 1 : 0.5),
                    {places.centre(column) - 19 + 20 * side, foot, 18, -unit * lengths[side][column]},
                    {.fill = colours[side]}, 2);
    drawTokenRow(page.part("tokens"), places, foot + 26, stack.tokens(),
                 {38, textSize::token, token, theme.text, showToken});
}

} // namespace

void residual(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = clickedToken(page, stack, mostUpdated(stack, layer));
    const bool cut = page.toggle("cut", i18n("Cut the residual"));
    const Site site{Kind::Encoder, Stage::AttentionResidual, layer};
    const TracePtr trace = cut ? page.run(Architecture::Transformer, {.cutResiduals = {site}}) : stack.trace;
    const Table X = page.table(trace, stack.inputOf(layer));
    const Table update = page.table(trace, {Kind::Encoder, Stage::AttentionOutput, layer});
    const Table sum = page.table(trace, site);
    const ColourScale scale = sharedScale({X.values, update.values});

    const Span rows = Span::around(token, X.rows(), 5), columns{0, std::min(12, X.columns())};
    page.addFootnote(i18n("%1 × %2 of %3 shown", rows.count, columns.count, formatShape(X.values)));
    const auto draw = [&](const QString& name, const QRectF& rect, const Table& table, const QColor& colour) {
        const CellGrid grid{rect, rows, columns};
        drawExcerpt(page.part(name), grid, table, colour, scale);
        drawBox(page.part(name + " row"), grown(grid.cell(token, 0) | grid.cell(token, columns.last()), 1),
                {.stroke = theme.text, .width = 2}, 2);
        return grid;
    };
    const QRectF input(140, 272, 256, 126), change(660, 116, 256, 112), output(980, 272, 256, 126);
    const QRectF block = rectAround({535, change.center().y()}, 170, 60);
    const QPointF plus(change.center().x(), input.center().y());
    const CellGrid named = draw("X", input, X, theme.muted);
    drawRowNames(page.part("X"), named, X.rowLabels, {}, 86);
    for (const int row : rows.indices())
        page.hotspots.push_back(
            {named.cell(row, 0).adjusted(-100, 0, -22, 0), i18n("Follow this token"), showToken(row)});
    draw("update", change, update, theme.weight);
    draw("sum", output, sum, theme.text);
    drawArrow(page, {topOf(input, 5), {input.center().x(), block.center().y()}, leftOf(block, 3)},
              {.width = 2.5});
    drawBlock(page, block, i18n("attention"), theme.weight, textSize::token);
    drawArrow(page, {rightOf(block, 2), leftOf(change, 5)}, {.stroke = theme.weight, .width = 2.5});
    drawArrow(page, {bottomOf(change, 5), plus - QPointF(0, 27)}, {.stroke = theme.weight, .width = 2.5});
    drawArrow(page.part("path"), {rightOf(input, 8), plus - QPointF(27, 0)},
              {.stroke = cut ? theme.rule : theme.muted, .width = 7, .dashed = cut});
    drawLabel(page.part("path name"), cut ? i18n("cut") : i18n("residual path: X, untouched"),
              {572, plus.y() + 32}, {textSize::label, cut ? theme.changed : theme.muted, cut});
    for (const double slope : {-16.0, 16.0})
        if (cut)
            drawLine(page.part("cross"), {{556, plus.y() - slope}, {588, plus.y() + slope}},
                     {.stroke = theme.changed, .width = 4});
    drawPlus(page.part("plus"), plus, 24);
    drawArrow(page, {plus + QPointF(26, 0), leftOf(output, 5)}, {.stroke = theme.text, .width = 2.5});
    drawNameAndShape(page.part("X"), "X", X.values, topOf(input, 20) - QPointF(72, 0));
    drawNameAndShape(page.part("update"), R"(\w{\text{MultiHead}(X)})", update.values, topOf(change, 20));
    drawFormula(page.part("formula"), cut ? R"(\w{\text{MultiHead}(X)})" : R"(X + \w{\text{MultiHead}(X)})",
                topOf(output, 24), {28});

    const Vector x = X.values.row(token), u = update.values.row(token);
    drawChip(page.part("token"), {500, 562, 96, 48}, stack.tokens()[token], {theme.text});
    drawTriangle(page, {110, 440, 310, 140}, x, u, cut);
    const QRectF panel(620, 424, 620, 186);
    if (cut) {
        drawChangePanel(page.part("effect"), panel, *stack.trace, *trace);
    } else {
        drawLengths(page, panel, stack, X.values, update.values, token);
        const QRectF result(980, 88, 260, 124);
        drawPanel(page.part("translation"), result);
        drawLabel(page.part("translation"), i18n("translation"), result.topLeft() + QPointF(14, 20),
                  {textSize::smallest, theme.muted}, Qt::AlignLeft);
        drawSentence(page.part("translation"), asText(trace->output()), result.adjusted(14, 36, -14, -6),
                     {textSize::token});
    }

    page.setLegend(scale);
    page.setNumbers(sum);
    const QString likeness = formatNumber(cosine(x, sum.values.row(token)), 2);
    page.setCaption(
        cut ? i18n("Without the residual only the attention’s output goes on. For %1 its cosine with the "
                   "input is %2, against %3 with the residual.",
                   stack.quoted(token), likeness, formatNumber(cosine(x, x + u), 2))
            : i18n("The attention’s output has the shape of X and is added to it. For %1 the update is %2 as "
                   "long as the input, and the sum’s cosine with the input is %3.",
                   stack.quoted(token), formatPercent(u.norm() / x.norm()), likeness));
    page.setNotes(
        i18n("What is added is the attention’s output, after the heads are joined and projected: never the "
             "table of weights, which has another shape. A layer need only learn a correction, and a token "
             "keeps its identity even if it attends entirely to others. In training, gradients flow back "
             "along the same path, which is what makes deep stacks trainable. The arrows show one token’s "
             "input, update and sum with their true lengths and angles."));
}

} // namespace attnlab::lessons::encoder
