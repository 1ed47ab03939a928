// Layer normalisation, token by token.

#include "core/math/layers.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/encoder/lesson.h"

namespace attnlab::lessons::encoder {
namespace {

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
