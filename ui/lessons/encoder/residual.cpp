// What keeps a stack of layers in order: the residual path and the norm.

#include "core/math/embedding.h"
#include "core/math/layers.h"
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
    drawArrow(page.part("input arrow").faded(cut ? 0.35 : 1), {at({}), at(x)},
              {.stroke = theme.muted, .width = 4, .dashed = cut});
    drawArrow(page.part("update arrow"), {at(sum - u), at(sum)}, {.stroke = theme.weight, .width = 4});
    if (!cut)
        drawArrow(page.part("sum arrow"), {at({}), at(sum)}, {.stroke = theme.text, .width = 4});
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

double spreadOf(const Vector& row) {
    return std::sqrt((row.array() - row.mean()).square().mean());
}

/// Each of a row's numbers as a tick on a line, under a bar one standard deviation either side of the mean.
void drawSpread(const Part& part, const QRectF& line, const Vector& row, double reach, bool chosen) {
    const Theme& theme = part.theme();
    const auto xOf = [&](double value) { return line.center().x() + value / reach * line.width() / 2; };
    const QColor colour = chosen ? theme.weight : theme.muted;

    QPainterPath ticks;
    for (const float value : row) {
        ticks.moveTo(xOf(value), line.top());
        ticks.lineTo(xOf(value), line.bottom());
    }
    part.sub("ticks").add(PathMark{ticks, {.stroke = withAlpha(colour, 0.4), .width = 0.8}});
    const double y = line.center().y();
    const QColor strong = chosen ? theme.weight : theme.text;
    drawLine(part.sub("spread"), {{xOf(row.mean() - spreadOf(row)), y}, {xOf(row.mean() + spreadOf(row)), y}},
             {.stroke = strong, .width = 5});
    drawCircle(part.sub("mean"), {xOf(row.mean()), y}, 5, {theme.background, strong, 2});
    drawLabel(part.sub("summary"),
              QString("%1 ± %2").arg(formatNumber(row.mean(), 2), formatNumber(spreadOf(row), 2)),
              rightOf(line, 6), {textSize::smallest, chosen ? theme.weight : theme.muted, chosen},
              Qt::AlignLeft);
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
    drawChip(page.part("token"), {44, 490, 96, 48}, stack.tokens()[token], {theme.text});
    drawTriangle(page, {190, 440, 290, 136}, x, u, cut);
    const QRectF panel(680, 440, 560, 168);
    if (cut) {
        drawChangePanel(page.part("effect"), panel, *stack.trace, *trace);
    } else {
        drawPanel(page.part("effect"), panel);
        drawLabel(page, i18n("translation"), panel.topLeft() + QPointF(18, 20),
                  {textSize::smallest, theme.muted}, Qt::AlignLeft);
        drawSentence(page, asText(trace->output()), panel.adjusted(18, 36, -18, -8), {26});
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

void normalisation(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseToken(page, stack);
    const Table before = page.table(stack.trace, {Kind::Encoder, Stage::AttentionResidual, layer});
    const Table after = page.table(stack.trace, {Kind::Encoder, Stage::AttentionNorm, layer});
    const Table standard{
        layerNorm(before.values, Vector::Ones(before.columns()), Vector::Zero(before.columns()))};
    const std::tuple<const Table*, QString, QString> stages[] = {
        {&before, i18n("after the residual"), "x"},
        {&standard, i18n("centred and scaled"), "y = (x − μ)\\,/\\,σ"},
        {&after, i18n("learned gain and shift"), "γ ⊙ y + β"}};
    double reach = 1;
    for (const Table* table : {&before, &standard, &after})
        reach = std::max<double>(reach, std::ceil(table->values.cwiseAbs().maxCoeff()));
    const ColourScale scale = ColourScale::signedFor(before.values);

    const Slots rows = Slots::fit(176, 520, stack.length(), 38, 150, token);
    for (const int row : rows.indices()) {
        const QRectF chip = rectAround({86, rows.centre(row)}, 92, std::min(rows.pitch - 6, 44.0));
        drawChip(page.part("tokens").sub("token", row), chip, stack.tokens()[row],
                 {row == token ? theme.weight : QColor()});
        page.hotspots.push_back({.area = chip, .click = showToken(row)});
    }
    for (int i = 0; i < 3; ++i) {
        const auto& [table, name, formula] = stages[i];
        const Part part = page.part("stage", i);
        const QRectF panel(144 + 374 * i, 84, 348, 526);
        const double left = panel.left() + 18, width = 212, middle = left + width / 2;
        drawPanel(part, panel);
        drawLabel(part, name, topOf(panel, -24), {textSize::token, {}, true});
        drawFormula(part, formula, topOf(panel, -62), {30});
        drawLine(part, {{middle, rows.start}, {middle, 522}}, {.stroke = theme.muted, .width = 1});
        for (const int row : rows.indices())
            drawSpread(part.sub("row", row),
                       rectAround({middle, rows.centre(row)}, width, std::min(rows.pitch - 10, 70.0)),
                       table->values.row(row), reach, row == token);
        for (const int end : {-1, 0, 1})
            drawLabel(part, formatNumber(end * reach, 0), {middle + end * width / 2, 535},
                      {textSize::smallest, theme.muted});
        drawFormula(part, "\\m{μ ± σ}", {panel.right() - 62, 535}, {22});
        drawStrip(part.sub("strip"), {left, 560, panel.width() - 36, 36}, *table, token,
                  {theme.weight, scale, 0});
        if (i > 0)
            drawArrow(part, {leftOf(panel, 24), leftOf(panel, 2)}, {.width = 2.5});
    }
    drawLabel(page, stack.quoted(token), {86, 578}, {textSize::label, theme.weight}, Qt::AlignHCenter, 100);

    page.setLegend(scale);
    page.setNumbers(after);
    noteTokensShown(page, rows.span.count, rows.total);
    page.setCaption(i18n("Each tick is one of a token’s %1 numbers. %2 arrives with mean %3 and spread %4; "
                         "like every other token it is brought to 0 and 1, using its own numbers only.",
                         before.columns(), stack.quoted(token),
                         formatNumber(before.values.row(token).mean(), 2),
                         formatNumber(spreadOf(before.values.row(token)), 2)));
    page.setNotes(
        i18n("Adding update after update would let the numbers drift in size, and the next softmax would "
             "feel it. Layer normalisation subtracts a row’s mean μ and divides by its standard deviation σ, "
             "then applies a learned gain γ and shift β to each column. Unlike batch normalisation it uses "
             "no other token and no other sentence. This model normalises after the residual, as the "
             "original Transformer did; most newer models do it before each sublayer."));
}

} // namespace attnlab::lessons::encoder
