// Why the decoder needs a causal mask, and how it must be applied.

#include "core/math/attention.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

double weightOnLater(const Matrix& weights, int row) {
    return weights.row(row).tail(weights.cols() - row - 1).sum();
}

/// A stepped outline around the cells whose key comes after their query.
void outlineFuture(const Part& part, const HeatmapLayout& layout) {
    QPainterPath future;
    for (const int row : layout.rows.indices()) {
        QPainterPath cells;
        if (row < layout.columns.last())
            cells.addRect(grown(layout.cell(row, std::max(row + 1, layout.columns.first)) |
                                    layout.cell(row, layout.columns.last()),
                                0.1));
        future = future.united(cells);
    }
    if (!future.isEmpty())
        part.add(PathMark{future, {.stroke = part.theme().changed, .width = 3.5}});
}

void drawGlance(Page& page, const Stack& stack, const Matrix& weights, int row) {
    const Theme& theme = page.theme();
    const Slots keys = Slots::fit(124, 606, stack.length(), 42, 76, row);
    const QRectF query = rectAround({750, keys.centre(row)}, 104, 46);
    drawChip(page.part("query"), query, stack.tokens()[row], {theme.query});
    drawLabel(page.part("query name"), i18n("query"), topOf(query, 16), {18, theme.query});
    drawLabel(page, i18n("keys and their weights"), {1040, 102}, {18, theme.key});
    for (const int key : keys.indices()) {
        const QColor colour = key > row ? theme.changed : theme.weight;
        const QRectF chip = rectAround({1010, keys.centre(key)}, 104, std::min(keys.pitch - 6, 44.0));
        drawRibbon(page.part("glance", key), rightOf(query, 2), leftOf(chip, 2), 40.0 * weights(row, key),
                   colour, Qt::Horizontal);
        drawChip(page.part("inputs").sub("token", key), chip, stack.tokens()[key],
                 {key > row ? theme.changed : QColor(), textSize::token, key == row + 1});
        drawLabel(page.part("share", key), formatPercent(weights(row, key)), rightOf(chip, 10),
                  {textSize::label, colour}, Qt::AlignLeft);
        if (key == row + 1)
            drawBadge(page.part("answer"), i18n("the answer"), rightOf(chip, 68), theme.changed,
                      Qt::AlignLeft);
        page.hotspots.push_back({.area = chip, .click = showRow(key)});
    }
}

/// Beside each row of weights, a bar of length 1: what goes to allowed keys, and what leaks to later ones.
void drawRowBudgets(Page& page, const HeatmapLayout& layout, const Matrix& weights, int reached) {
    const Theme& theme = page.theme();
    constexpr double left = 1056, length = 132;
    for (int row = layout.rows.first; row < layout.rows.end() && row <= reached; ++row) {
        const Part part = page.part("budget", row);
        const QRectF line = layout.row(row);
        const QRectF whole =
            rectAround({left + length / 2, line.center().y()}, length, std::min(line.height() * 0.6, 26.0));
        const double later = weightOnLater(weights, row);
        const double sum = weights.row(row).sum();
        drawBox(part, whole, {.fill = theme.rule}, 2);
        drawBox(part, {whole.topLeft(), QSizeF(length * (sum - later), whole.height())},
                {.fill = theme.weight}, 2);
        drawBox(part, {left + length * (sum - later), whole.top(), length * later, whole.height()},
                {.fill = theme.changed}, 2);
        drawLabel(part, formatNumber(sum, 2), rightOf(whole, 8),
                  {line.height() < 26 ? textSize::smallest : textSize::label,
                   sum < 0.995 ? theme.changed : theme.weight},
                  Qt::AlignLeft);
    }
    drawLabel(page, i18n("row sum"), {left + length / 2, layout.bounds.top() - 18},
              {textSize::token, {}, true});
    if (weightOnLater(weights, 0) > 0)
        drawLabel(page.part("leak"), i18n("■ to later tokens"), {left, layout.cells.bottom() + 17},
                  {textSize::smallest, theme.changed}, Qt::AlignLeft);
}

/// The rows from `first` on, faint, as they are before the mask comes.
void drawWaitingRows(Page& page, const Trace& trace, Head head, const HeatmapLayout& layout, int first,
                     const ColourScale& scale) {
    const Span rows{first, layout.rows.end() - first};
    if (rows.count <= 0)
        return;
    Table raw{trace.matrix(siteOf(head, Stage::Products)) * trace.scale(head.kind),
              labelsOf(trace.queries(head.kind))};
    if (const Site bias = siteOf(head, Stage::PositionBias); trace.has(bias))
        raw.values += trace.matrix(bias);
    const Part part = page.part("waiting").faded(0.65);
    // Pale cells keep their numbers dark; white ones would fade away.
    drawCells(part, layout.row(first) | layout.row(rows.last()), raw, rows, layout.columns,
              {ColourScale::signedUpTo(2 * scale.high)});
    for (const int row : rows.indices())
        drawLabel(part.sub("name", row), raw.rowLabels[row], leftOf(layout.row(row), 8),
                  {layout.rowLabelSize, page.theme().query}, Qt::AlignRight, layout.rowLabelRoom);
}

/// A head's scores and weights, down to one row. Returns the layouts of both.
std::array<HeatmapLayout, 2> drawScoresToWeights(Page& page, const TracePtr& trace, Head head, int reached,
                                                 int focus) {
    const Theme& theme = page.theme();
    const Table scores = page.table(trace, siteOf(head, Stage::Scores));
    const Table weights = page.table(trace, siteOf(head, Stage::Weights));
    HeatmapOptions options{.maxCell = 90,
                           .shownRows = reached + 1,
                           .focus = {focus, focus},
                           .align = Qt::AlignRight | Qt::AlignVCenter};
    const HeatmapLayout left = drawHeatmap(page.part("scores"), {40, 116, 496, 414}, scores, options);
    drawWaitingRows(page, *trace, head, left, reached + 1, scaleFor(scores));
    const HeatmapLayout right = left.translated({1030 - left.cells.right(), 0});
    options.rowLabels = false;
    drawHeatmap(page.part("weights"), right, weights, options);
    drawLabel(page, i18n("scores"), {left.cells.center().x(), left.bounds.top() - 18},
              {textSize::token, {}, true});
    drawLabel(page, i18n("weights"), {right.cells.center().x(), right.bounds.top() - 18},
              {textSize::token, theme.weight, true});
    drawArrow(page.part("softmax"), {rightOf(left.row(focus), 6), leftOf(right.row(focus), 6)},
              {.stroke = theme.weight, .width = 2.5});
    drawRowBudgets(page, right, weights.values, reached);
    page.setNumbers(weights);
    return {left, right};
}

} // namespace

void unmasked(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anyDecoder(page);
    const int row = chooseRow(page, stack, std::max(0, stack.length() / 2 - 1));
    const Head head = chooseAnyHead(page, stack, Kind::Decoder);
    const TracePtr trace = rerun(page, stack, {.masking = Masking::None});
    const Table scores = page.table(trace, siteOf(head, Stage::Scores));
    const Matrix weights = trace->matrix(siteOf(head, Stage::Weights));

    const HeatmapLayout layout =
        drawHeatmap(page.part("scores"), {40, 84, 630, 528}, scores,
                    {.maxCell = 110, .axes = i18n("scores; later tokens are outlined"), .focus = {row, row}});
    outlineFuture(page.part("future"), layout);
    drawBox(page.part("row"), layout.row(row), {.stroke = theme.text, .width = 2}, 4);
    drawGlance(page, stack, weights, row);

    page.setNumbers(scores);
    page.setCaption(
        row + 1 == stack.length()
            ? i18n("Only the last row has nothing to copy: no token comes after it. Every other row can see "
                   "the token it has to predict, one column to the right of the diagonal.")
            : i18n("The row of %1 has to predict %2, which is the very next key. Unmasked, it gives %3 of "
                   "its weight to later tokens. A model trained like this would learn to copy.",
                   stack.quoted(row), stack.quoted(row + 1), formatPercent(weightOnLater(weights, row))));
    page.setNotes(
        i18n("Self-attention compares every token with every other, and in training the whole target is "
             "there at once. Copying the next token would give a perfect training score and a useless model, "
             "because when it generates, the next token doesn’t exist yet. This model was trained with the "
             "mask, so it never learned to cheat: the outlined scores are ones it has never had to use."));
}

void mask(Page& page) {
    const Stack stack = anyDecoder(page);
    const int reached = chooseRow(page, stack, stack.length() - 1, true);
    const Head head = chooseAnyHead(page, stack, Kind::Decoder);
    drawScoresToWeights(page, stack.trace, head, reached, reached);
    drawFormula(
        page.part("formula"),
        QString(R"(\w{A} = \text{softmax}(%1 + M) \quad\quad M_{ij} = {−∞}\;\m{(j > i)},\;\;0\;\m{(j ≤ i)})")
            .arg(scoreFormula(*stack.trace, head)),
        {640, 576}, {30});
    page.setCaption(reached + 1 == stack.length()
                        ? i18n("Each row sees itself and what came before; only the last sees all %1 tokens. "
                               "Since exp(−∞) = 0, the rest get no weight, and every row still sums to 1.",
                               stack.length())
                        : i18n("The row of %1 may see %2 of the %3 tokens. Since exp(−∞) = 0, the others get "
                               "no weight at all, and the row still sums to 1.",
                               stack.quoted(reached), reached + 1, stack.length()));
    page.setNotes(
        i18n("Each row may see itself and everything before it. Scores of 2, 1 and 3 with the last one "
             "masked give weights of 0.73, 0.27 and 0: just what the first two would give alone. So a later "
             "word changes no earlier row, and every row is computed as if the sentence ended there. The "
             "same mask is used in every head and every layer of the decoder."));
}

void wrongMasks(Page& page) {
    const Stack stack = anyDecoder(page);
    const bool tooLate = page.choice("zeroed", i18n("Set to 0"), {i18n("scores"), i18n("weights")}) == 1;
    const Head head = chooseAnyHead(page, stack, Kind::Decoder);
    const Intervention whatIf{.masking = tooLate ? Masking::ZeroAfterSoftmax : Masking::ZeroScore};
    const TracePtr trace = rerun(page, stack, whatIf);
    const Matrix weights = trace->matrix(siteOf(head, Stage::Weights));
    Vector lost(weights.rows());
    for (int row = 0; row < lost.size(); ++row)
        lost[row] = 1 - weights.row(row).head(row + 1).sum();
    const int worst = largestAt(lost);

    outlineFuture(page.part("future"),
                  drawScoresToWeights(page, trace, head, stack.length() - 1, worst)[tooLate ? 1 : 0]);
    if (stack.model->info().encoderLayers > 0) {
        const std::string text = page.scene().text.toStdString();
        drawChangePanel(page.part("effect"), {40, 536, 1200, 76}, *page.run(stack.model, {.text = text}),
                        *page.run(stack.model, {.text = text, .intervention = whatIf}));
    }
    if (tooLate)
        page.setTitle(i18n("A wrong mask: after softmax it is too late"));
    page.setCaption(
        tooLate ? i18n("The later tokens have already taken their share. The row of %1 now sums to %2, and "
                       "how much is missing depends on words that it shouldn’t know.",
                       stack.quoted(worst), formatNumber(1 - lost[worst], 2))
                : i18n("0 is an ordinary score, since exp(0) = 1. The later tokens still get weight, and "
                       "their values flow in: %2 in the row of %1. Try zeroing the weights instead.",
                       stack.quoted(worst), formatPercent(lost[worst])));
    page.setNotes(
        i18n("Multiplying the scores by a mask of ones and zeros looks right but hides nothing. Zeroing the "
             "weights afterwards hides the later values, but their scores stay in softmax’s denominator, "
             "unless the row is normalised again. Either slip does its harm in training, where the answer "
             "leaks in. The translation here may well survive it: this model was trained with the right "
             "mask, and the newest row never has anything to hide."));
}

} // namespace attnlab::lessons::decoder
