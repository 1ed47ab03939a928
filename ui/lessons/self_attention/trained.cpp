// The stages of one head of a trained model.

#include "ui/figures/parts/links.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/self_attention/lesson.h"

namespace attnlab::lessons::self_attention {
namespace {

/// The head whose rows give most to a single token other than their own or a special one.
int mostTellingHead(const Stack& stack, int layer) {
    Vector focus(stack.heads());
    for (int head = 0; head < stack.heads(); ++head) {
        Matrix weights = stack.trace->matrix({stack.kind, Stage::Weights, layer, head});
        weights.diagonal().setZero();
        for (int key = 0; key < stack.length(); ++key)
            if (stack.tokens()[key].special || (key == 0 && stack.kind == Kind::Decoder))
                weights.col(key).setZero();
        focus[head] = weights.rowwise().maxCoeff().mean();
    }
    return largestAt(focus);
}

/// Returns where the weights are.
QRectF drawStages(Page& page, const Stack& stack, Head head, const ColourScale& weightScale) {
    const Theme& theme = page.theme();
    const auto tableOf = [&](Stage stage) { return page.table(stack.trace, siteOf(head, stage)); };
    const Table X = page.table(stack.trace, stack.inputOf(head.layer));
    const Table Q = tableOf(Stage::Query), K = tableOf(Stage::Key), V = tableOf(Stage::Value);
    const Table scores = tableOf(Stage::Scores), Z = tableOf(Stage::HeadOutput);
    const ColourScale scale = sharedScale({X.values, Q.values, K.values, V.values});
    const ColourScale scoreScale = ColourScale::signedFor(scores.values);
    const auto draw = [&](const QString& tex, const QRectF& rect, const Table& table, const QColor& frame,
                          const ColourScale& used) {
        drawMatrix(page.part(tex), rect, table, frame, {.scale = used, .numbers = false, .gaps = false});
        return rect;
    };
    const auto drawNamed = [&](const QString& tex, const QRectF& rect, const Table& table,
                               const QColor& frame) {
        drawNameAndShape(page.part(tex), tex, table.values, topOf(rect, 20));
        return draw(tex, rect, table, frame, scale);
    };
    const QRectF input = drawNamed("X", {44, 116, 456, 56}, X, theme.muted);
    const QRectF values = drawNamed("\\v{V}", {44, 240, 128, 56}, V, theme.value);
    const QRectF queries = drawNamed("\\q{Q}", {208, 240, 128, 56}, Q, theme.query);
    const QRectF keys = drawNamed("\\k{K}", {372, 240, 128, 56}, K, theme.key);
    const QRectF output = draw("Z", {44, 510, 128, 56}, Z, theme.value, scale);
    drawNameAndShape(page.part("Z"), "Z", Z.values, bottomOf(output, 24));
    const QRectF scored = draw("scores", {304, 338, 100, 100}, scores, theme.muted, scoreScale);
    drawColourBar(page.part("score bar"), rectAround(rightOf(scored, 80), 40, 9), scoreScale);
    const QRectF weights =
        draw("\\w{A}", {304, 488, 100, 100}, tableOf(Stage::Weights), theme.weight, weightScale);

    for (const QRectF& role : {values, queries, keys})
        drawArrow(page, {{role.center().x(), input.bottom() + 6}, topOf(role, 38)});
    drawCurvedArrow(page, bottomOf(queries, 4), topOf(scored, 4) - QPointF(22, 0),
                    {.stroke = theme.query, .width = 2});
    drawCurvedArrow(page, bottomOf(keys, 4), topOf(scored, 4) + QPointF(22, 0),
                    {.stroke = theme.key, .width = 2});
    drawFormula(page, scoreFormula(*stack.trace, head), leftOf(scored, 14), {26}, Qt::AlignRight);
    drawArrow(page, {bottomOf(scored, 6), topOf(weights, 6)}, {.stroke = theme.weight, .width = 2});
    drawLabel(page, "softmax", bottomOf(scored, 24) - QPointF(14, 0), {18, theme.weight}, Qt::AlignRight);
    drawArrow(page, {leftOf(weights, 6), rightOf(output, 6)}, {.stroke = theme.weight, .width = 2});
    drawArrow(page, {bottomOf(values, 6), topOf(output, 6)}, {.stroke = theme.value, .width = 2});
    page.setLegend(scale);
    return weights;
}

} // namespace

void trained(Page& page) {
    const Stack stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const Head head{stack.kind, layer, chooseHead(page, stack, mostTellingHead(stack, layer))};
    const bool links = page.toggle("links", i18n("Links"));
    const Table weights = page.table(stack.trace, siteOf(head, Stage::Weights));
    const int token = clickedToken(page, stack, strongestLink(weights.values, *stack.trace, stack.kind).y());
    const int strongest = largestAt(weights.values.row(token));
    const QPoint cell = pinnedIn(page, weights, {strongest, token});

    const ColourScale scale = weightScaleUpTo(weights.values.maxCoeff());
    const QRectF small = drawStages(page, stack, head, scale);
    const QRectF panel(560, 84, 680, 528);
    drawFunnel(page.part("zoom"), {small.topRight() + QPointF(4, 0), small.bottomRight() + QPointF(4, 0)},
               {panel.topLeft() + QPointF(0, 250), panel.bottomLeft() - QPointF(0, 12)},
               withAlpha(page.theme().weight, 0.08));
    drawBox(page.part("zoom"), panel, {.stroke = page.theme().tint(page.theme().weight, 0.3)}, 12);
    const auto chooseQuery = [](int row) -> Edit {
        return [row](Scene& scene) {
            scene.pin.reset();
            showToken(row)(scene);
        };
    };
    if (links) {
        drawLinks(page.part("links"), panel.adjusted(18, 18, -18, -40), weights,
                  {.chosenRow = cell.y(), .focus = cell, .clickRow = chooseQuery});
        drawColourBar(page.part("weight bar"), {panel.left() + 40, panel.bottom() - 24, 110, 9}, scale);
    } else {
        const HeatmapLayout layout =
            drawHeatmap(page.part("weights"), grown(panel, -12), weights,
                        {.scale = scale, .maxCell = 130, .axes = queryKeyAxes(), .focus = cell});
        drawRing(page.part("cell ring"), layout.cell(cell.y(), cell.x()), page.theme().text);
    }

    page.setNumbers(weights);
    page.setCaption(i18n("The same recipe with learned matrices and longer vectors. In layer %1, head %2, "
                         "the query %3 gives %4 of its weight to the key %5.",
                         head.layer, head.head, stack.quoted(cell.y()),
                         formatPercent(weights.values(cell.y(), cell.x())), stack.quoted(cell.x())));
    page.setNotes(
        i18n("Nobody told this head what to look for: its three matrices were learned along with the rest of "
             "the model. Some heads follow neighbours, some gather on one token, and many have no tidy "
             "description. A weight shows where a head reads, not why the model answered as it did. If a "
             "pretrained checkpoint is open in Explore, this step shows that model."));
}

} // namespace attnlab::lessons::self_attention
