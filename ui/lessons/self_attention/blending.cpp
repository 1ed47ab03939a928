// The worked example from the scores to the output.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

const QString weightsName = "\\w{A}";

/// Lays a row's or a column's weights end to end, from `start` along `unit`, which is the length of 1.
void drawStacked(const Part& part, const Vector& weights, QPointF start, QPointF unit, double thickness) {
    const Theme& theme = part.theme();
    const bool upright = unit.x() == 0;
    const QPointF half = upright ? QPointF(thickness / 2, 0) : QPointF(0, thickness / 2);
    for (int i = 0; i < weights.size(); ++i) {
        const QPointF end = start + unit * weights[i];
        drawBox(part.sub("piece", i), QRectF(start - half, end + half),
                {ColourScale{}.colour(theme, weights[i]), theme.weight, 1}, 2);
        start = end;
    }
    drawLabel(part.sub("sum"), formatNumber(weights.sum(), 2),
              start + (upright ? QPointF(0, 16) : QPointF(38, 0)), {textSize::token, theme.weight, true});
}

void drawValuePlane(const Tiny& tiny, int query) {
    Page& page = tiny.page;
    const Theme& theme = page.theme();
    const Table V = tiny.table(Stage::Value);
    const Matrix weights = tiny.table(Stage::Weights).values;
    const Matrix Z = tiny.table(Stage::HeadOutput).values;
    // Dragging stops at this reach, so that the axes hold still under the pointer.
    const float reach = std::max(3.0F, std::ceil(V.values.cwiseAbs().maxCoeff()));
    const ChartLayout plane =
        drawPlane(page.part("plane"), {720, 90, 520, 520}, Matrix::Constant(1, 1, reach));
    QPolygonF corners;
    for (int key = 0; key < Tiny::length; ++key)
        corners << placeOf(plane, V.values.row(key));
    QPainterPath triangle;
    triangle.addPolygon(corners);
    triangle.closeSubpath();
    page.part("triangle")
        .add(PathMark{triangle, {withAlpha(theme.value, 0.07), theme.tint(theme.value, 0.4)}});

    const QPointF output = placeOf(plane, Z.row(query));
    const QPointF centre = (corners[0] + corners[1] + corners[2]) / 3;
    for (int key = 0; key < Tiny::length; ++key) {
        const Part part = page.part("corner", key);
        drawLine(part, {corners[key], output},
                 {.stroke = withAlpha(theme.weight, 0.55), .width = 1 + 20.0 * weights(query, key)});
        drawCircle(part, corners[key], 12, {theme.value, theme.background, 2});
        drawLabel(part, tiny.words[key] + "  " + formatPercent(weights(query, key)),
                  corners[key] + QPointF(0, corners[key].y() < centre.y() ? -32 : 32),
                  {textSize::label, theme.value, true});
        const auto drag = [=, store = V.store](Scene& scene, QPointF, QPointF to) {
            const QPointF point = plane.unmap(to);
            for (const int axis : {0, 1})
                store(scene, key, axis,
                      std::round(10 * std::clamp<double>(axis == 0 ? point.x() : point.y(), -reach, reach)) /
                          10);
        };
        part.add(
            Hotspot{.area = rectAround(corners[key], 40, 40), .tip = i18n("Drag this value"), .drag = drag});
    }
    for (int row = 0; row < Tiny::length; ++row)
        drawCircle(page.part("output", row), placeOf(plane, Z.row(row)), 6,
                   {theme.background, theme.muted, 2});
    drawCircle(page.part("chosen output"), output, 17, {theme.background, theme.text, 3});
    drawFormula(page.part("output name"), "z", output, {28});
}

} // namespace

void rowSums(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table weights = tiny.table(Stage::Weights);
    const CellGrid scores =
        tiny.draw("\\q{Q}\\k{K^T}/\\sqrt{2}", {130, 130, 240, 186}, tiny.table(Stage::Scores), theme.muted);
    drawRowNames(page.part("words"), scores, tiny.words, theme.query, 78);
    drawColumnNames(page.part("key words"), scores, tiny.words, theme.key);
    const CellGrid grid = drawMatrix(page.part(weightsName), {560, 130, 240, 186}, weights, theme.weight, {});
    drawColumnNames(page.part(weightsName), grid, tiny.words, theme.key);
    drawLabel(page, "softmax", {465, 109}, {textSize::label, theme.weight});

    constexpr double columnUnit = 82;
    const double foot = grid.area.bottom() + 18;
    const Vector received = weights.values.colwise().sum();
    for (int i = 0; i < Tiny::length; ++i) {
        drawArrow(page.part("softmax", i), {rightOf(scores.cell(i, 2), 22), leftOf(grid.cell(i, 0), 22)},
                  {.stroke = theme.weight, .width = 2});
        drawStacked(page.part("row", i), weights.values.row(i), rightOf(grid.cell(i, 2), 30), {330, 0}, 36);
        drawStacked(page.part("column", i), weights.values.col(i).transpose(),
                    {grid.cell(0, i).center().x(), foot}, {0, columnUnit}, 44);
    }
    drawLabel(page, i18n("what each query gives"), {995, 109}, {textSize::label, theme.query});
    drawLabel(page, i18n("what each key receives"), {830, foot + 40}, {textSize::label, theme.key},
              Qt::AlignLeft);
    drawColourBar(page.part("weight bar"), {1040, 590, 150, 9}, {});
    drawFormula(page.part("formula"), R"(\w{A} = \text{softmax}(\q{Q}\k{K^T}/\sqrt{d_k}))", {850, 490}, {32},
                Qt::AlignLeft);
    drawRowNames(page.part("small words"),
                 tiny.draw("\\q{Q}", {130, 420, 100, 132}, tiny.table(Stage::Query), theme.query), tiny.words,
                 {}, 78);
    tiny.draw("\\k{K}", {270, 420, 100, 132}, tiny.table(Stage::Key), theme.key);
    drawArrow(page, {{250, 408}, {250, 368}});
    drawColourBar(page.part("score bar"), {410, 338, 70, 9}, scaleFor(tiny.table(Stage::Scores)));

    const int popular = largestAt(received);
    page.setNumbers(weights);
    page.setCaption(
        i18n("Softmax works along each row, so every query shares out exactly 1. Nothing balances the "
             "columns: the key of %1 receives %2 in all, and that of %3 receives %4.",
             inQuotes(tiny.words[popular]), formatNumber(received[popular], 2),
             inQuotes(tiny.words[largestAt(-received)]), formatNumber(received.minCoeff(), 2)));
    page.setNotes(i18n("Softmax raises e to the power of each score and divides by the row’s total. Negative "
                       "scores become small positive weights, never negative ones. The keys compete within a "
                       "row, but the queries don’t compete with each other: all of them may choose the same "
                       "key, and a key may be chosen by none. If a heatmap’s columns sum to 1 instead, "
                       "softmax ran along the wrong axis or the picture is transposed."));
}

void blending(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const int query = page.choice("query", i18n("Query"), tiny.words);
    const Table weights = tiny.table(Stage::Weights);
    const Table V = tiny.table(Stage::Value);
    const Table Z = tiny.table(Stage::HeadOutput);
    const CellGrid grid = tiny.draw(weightsName, {130, 366, 240, 168}, weights, theme.weight);
    drawRowNames(page.part("words"), grid, tiny.words, theme.query, 78);
    const CellGrid values = tiny.drawFactor("\\v{V}", {500, 126, 160, 168}, V, theme.value);
    const CellGrid output = tiny.draw("Z", {500, 366, 160, 168}, Z, theme.value);
    for (int key = 0; key < Tiny::length; ++key) {
        const QPointF from = topOf(grid.cell(0, key), 6);
        const QPointF to = leftOf(values.cell(key, 0), 6);
        QPainterPath bend(from);
        bend.quadTo({from.x(), to.y()}, to - QPointF(76, 0));
        page.part("bend", key)
            .add(PathMark{
                bend,
                {.stroke = withAlpha(theme.weight, 0.55), .width = 1 + 20.0 * weights.values(query, key)}});
    }
    drawRowNames(page.part("value words"), values, tiny.words, theme.value, 58);
    drawArrow(page, {bottomOf(values.area, 12), topOf(output.area, 12)},
              {.stroke = theme.value, .width = 2.5});
    drawArrow(page.part("across"), {rightOf(grid.cell(query, 2), 12), leftOf(output.cell(query, 0), 12)},
              {.stroke = theme.weight, .width = 2.5});
    drawRing(page.part("row ring"), grid.cell(query, 0) | grid.cell(query, 2), theme.text);
    drawRing(page.part("cell ring"), output.cell(query, 0) | output.cell(query, 1), theme.text);
    drawFormula(page.part("formula"), R"(Z = \w{A}\,\v{V})", {44, 124}, {38}, Qt::AlignLeft);
    drawColourBar(page.part("weight bar"), {175, 594, 150, 9}, {});
    drawValuePlane(tiny, query);

    const int best = largestAt(weights.values.row(query));
    page.setNumbers(Z);
    page.setCaption(i18n(
        "The output of %1 (the ring marked z) is pulled towards each value by its weight, most of all "
        "towards %2 (%3). It can never leave the triangle. Drag a corner, or edit V.",
        inQuotes(tiny.words[query]), inQuotes(tiny.words[best]), formatPercent(weights.values(query, best))));
    page.setNotes(i18n("The weights are positive and sum to 1, so each output is a weighted average of the "
                       "values, and lies between them. The small rings are the other two tokens’ outputs. Z "
                       "has a row for each token, as X had, but each row now holds something of the whole "
                       "sentence. That completes the formula: Attention(Q, K, V) = softmax(QKᵀ / √dₖ) V."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table Q = tiny.table(Stage::Query);
    const Table K = tiny.table(Stage::Key);
    const Table newV = page.editable("new V", Matrix{{4, 2}, {-3, 0}, {1, -4}});
    const TracePtr after = traceOf(
        {.Q = Q.values.cast<double>(), .K = K.values.cast<double>(), .V = newV.values.cast<double>()});
    const bool revealed =
        page.ask(i18n("Q and K stay as they were, and every number of V is replaced. What happens to the "
                      "weights, and to the output?"),
                 i18n("No. The weights come from Q and K alone, so not one of them moves. Only the output "
                      "changes: the same shares are taken of different values."));

    drawRowNames(page.part("words"), tiny.draw("\\q{Q}", {124, 268, 96, 144}, Q, theme.query), tiny.words, {},
                 72);
    tiny.draw("\\k{K}", {240, 268, 96, 144}, K, theme.key);
    for (const int line : {0, 1}) {
        const double top = 132 + 256 * line;
        const QRectF weights(470, top, 228, 168), values(790, top, 152, 168), output(1034, top, 172, 168);
        // Trailing spaces tell the second line's parts from the first's.
        const QString suffix(line, ' ');
        drawCurvedArrow(page, {350, 340}, leftOf(weights, 10), {.width = 2.5}, Qt::Horizontal);
        drawLabel(page, line == 0 ? i18n("before") : i18n("with a new V"), topOf(values, 24),
                  {textSize::token, line == 0 ? theme.muted : theme.changed, true});
        tiny.draw("\\v{V}" + suffix, values, line == 0 ? tiny.table(Stage::Value) : newV,
                  line == 0 ? theme.value : theme.changed);
        drawFormula(page, "×", leftOf(values, 46), {40});
        drawFormula(page, "=", rightOf(values, 46), {40});
        if (line == 1 && !revealed) {
            drawUnknown(page.part("unknown weights"), weights, theme.weight);
            drawUnknown(page.part("unknown output"), output, theme.value);
            continue;
        }
        const TracePtr& trace = line == 0 ? tiny.trace : after;
        tiny.draw(weightsName + suffix, weights, page.table(trace, {Kind::Encoder, Stage::Weights}),
                  theme.weight);
        tiny.draw("Z" + suffix, output, page.table(trace, {Kind::Encoder, Stage::HeadOutput}), theme.value);
        if (line == 1)
            drawBadge(page, i18n("the same weights"), topOf(weights, 24), theme.weight);
    }
    drawColourBar(page.part("weight bar"), {509, 106, 150, 9}, {});
    page.setNotes(
        i18n("Attention keeps two things apart: where to read, which Q and K decide, and what is read, which "
             "V holds. So a heatmap of weights tells only half the story: a large weight on a value near "
             "zero passes on almost nothing. In a deep model a change to one layer’s V does reach the "
             "weights of later layers, because their Q and K are made from this layer’s output."));
}

} // namespace attnlab::lessons::self_attention
