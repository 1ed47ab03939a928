// How a decoder is trained: on the shifted target, all rows at once.

#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

struct StairRow {
    QRectF input;
    QRectF output;
};

/// One row of the decoder: a square for each earlier token that it sees, its own token, and the next one.
StairRow drawStairRow(const Part& part, const Stack& stack, const Slots& rows, int row, double left,
                      bool fresh) {
    const Theme& theme = part.theme();
    const double y = rows.centre(row);
    const double height = std::min(rows.pitch - 14, 42.0);
    const double pitch = std::min(26.0, 140.0 / stack.length());
    const StairRow place{rectAround({left + 196, y}, 100, height), rectAround({left + 346, y}, 100, height)};
    for (int seen = 0; seen < row; ++seen)
        drawBox(
            part.sub("seen", seen),
            rectAround({place.input.left() - 2 - pitch * (row - seen - 0.5), y}, pitch * 0.8, height * 0.6),
            {.fill = theme.tint(fresh ? theme.weight : theme.muted, 0.35)}, 2);
    drawChip(part.sub("input"), place.input, stack.tokens()[row],
             {fresh ? theme.weight : QColor(), textSize::token});
    drawArrow(part, {rightOf(place.input, 4), leftOf(place.output, 4)},
              {.stroke = fresh ? theme.weight : theme.muted, .width = 2});
    drawChip(part.sub("output"), place.output, stack.trace->written()[row],
             {fresh ? theme.value : QColor(), textSize::token});
    return place;
}

} // namespace

void shifted(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = chooseTarget(page);
    const int row = clickedRow(page, stack, (stack.length() - 1) / 2);
    const std::vector<Token>& next = stack.trace->written();
    const Vector chances = nextTokenProbabilities(*stack.trace);
    const Slots places = Slots::fit(230, 1200, stack.length(), chipPitch(next, 70), 150, row);
    constexpr double targetY = 118, inputY = 262, decoderY = 352, outputY = 444, footY = 604;

    const auto drawName = [&](const QString& name, double y) {
        drawLabel(page, name, {40, y}, {textSize::label, theme.muted}, Qt::AlignLeft);
    };
    const bool own = stack.trace->output() == page.run(Architecture::Transformer)->output();
    drawName(i18n("the target"), targetY);
    if (own)
        drawLabel(page, i18n("(its own output)"), {40, targetY + 26}, {textSize::smallest, theme.muted},
                  Qt::AlignLeft);
    drawName(i18n("what is read"), inputY);
    drawName(i18n("to predict"), outputY);
    drawName(i18n("its probability"), footY - 40);
    const QRectF seen(QPointF(places.start + 1, inputY - 30),
                      QPointF(places.centre(row) + places.pitch / 2 - 1, inputY + 30));
    drawBox(page.part("seen"), seen, {.fill = theme.tint(theme.query, 0.14)}, 12);
    for (const int i : places.indices()) {
        const double x = places.centre(i);
        const Ink ink{.stroke = i == row ? theme.weight : theme.muted, .width = i == row ? 3.0 : 1.5};
        if (places.span.contains(i + 1))
            drawCurvedArrow(page.part("shift", i), {x, targetY + 26}, {places.centre(i + 1), inputY - 33});
        drawArrow(page.part("in", i), {{x, inputY + 32}, {x, decoderY - 26}}, ink);
        drawArrow(page.part("out", i), {{x, decoderY + 26}, {x, outputY - 26}}, ink);
        drawWeightBar(page.part("chance", i), {x, footY}, {56, 100}, chances[i],
                      i == row ? theme.weight : theme.tint(theme.weight, 0.4));
    }
    drawBlock(page.part("decoder"), {places.start, decoderY - 24, places.end() - places.start, 48},
              i18n("Decoder"), theme.weight, textSize::token);
    drawTokenRow(page.part("target"), places, targetY, next, {.click = showRow});
    drawTokenRow(page.part("inputs"), places, inputY, stack.tokens(),
                 {.chosen = row, .chosenColour = theme.query, .click = showRow});
    drawTokenRow(page.part("outputs"), places, outputY, next,
                 {.chosen = row, .chosenColour = theme.value, .click = showRow});

    page.setNumbers({chances, {i18n("its probability")}, labelsOf(next)});
    page.setCaption(
        own ? i18n("The target here is the model’s own translation, right or wrong. Pushed one place along, "
                   "the row of %1 "
                   "has to predict %2; the model gives it %3. Type another target to test it.",
                   stack.quoted(row), inQuotes(labelOf(next[row]), 12), formatPercent(chances[row]))
            : i18n("The start token pushes the target one place along. So the row of %1 has to predict %2, "
                   "from "
                   "the source and the shaded tokens; the model gives it %3. Type another target to test it.",
                   stack.quoted(row), inQuotes(labelOf(next[row]), 12), formatPercent(chances[row])));
    page.setNotes(
        i18n("In training the right translation is known, and the decoder is fed that, whatever it would "
             "have written itself: this is called teacher forcing. One sentence then gives as many exercises "
             "as it has tokens, the last of which is to predict the end token. Until you type a target, the "
             "model’s own translation stands in for it, which is why the probabilities are high."));
}

void training(Page& page) {
    const Theme& theme = page.theme();
    Stack stack = bundledEncoder(page);
    stack.kind = Kind::Decoder;
    const int passes =
        page.slider("sentence.passes", i18n("Passes"), 1, stack.length(), (stack.length() + 2) / 2,
                    {.walked = true, .resettable = false, .counted = true});
    const Vector losses = -nextTokenProbabilities(*stack.trace).array().log();
    const QRectF left(40, 84, 588, 526), right(652, 84, 588, 526);
    const Slots rows = Slots::fit(164, 556, stack.length(), 48, 84, passes - 1);
    const auto drawHeading = [&](const QRectF& panel, const QString& name, const QString& note) {
        drawPanel(page, panel);
        drawLabel(page, name, topOf(panel, -26), {26, {}, true});
        drawLabel(page, note, topOf(panel, -58), {18, theme.muted});
    };
    drawHeading(left, i18n("Training"), i18n("every input is known in advance"));
    drawHeading(right, i18n("Generating"), i18n("each input is the last pass’s output"));

    const auto drawPass = [&](const Part& part, double x, double y, int number, bool fresh) {
        drawLabel(part, i18n("pass %1", number), {x, y},
                  {textSize::label, fresh ? theme.weight : theme.muted, fresh}, Qt::AlignLeft);
    };
    drawBracket(page, {left.left() + 466, rows.start + 6}, {left.left() + 466, rows.end() - 6}, 9,
                {.stroke = theme.weight, .width = 2.5});
    drawPass(page, left.left() + 482, rows.middle(), 1, true);
    for (const int row : rows.indices()) {
        drawStairRow(page.part("train", row), stack, rows, row, left.left() + 40, true);
        const double y = rows.centre(row);
        if (row >= passes) {
            drawBox(page.part("waiting", row),
                    rectAround({right.left() + 311, y}, 250, std::min(rows.pitch - 14, 42.0)),
                    {.stroke = theme.rule, .dashed = true});
            continue;
        }
        const StairRow place =
            drawStairRow(page.part("write", row), stack, rows, row, right.left() + 40, row == passes - 1);
        drawPass(page.part("pass", row), right.left() + 482, y, row + 1, row == passes - 1);
        if (rows.span.contains(row + 1)) {
            const double between = y + rows.pitch / 2;
            const double x = place.input.right() - 14;
            drawLine(page.part("feed", row),
                     {bottomOf(place.output),
                      {place.output.center().x(), between},
                      {x, between},
                      {x, place.input.top() + rows.pitch}},
                     {.stroke = theme.value, .width = 2});
        }
    }
    drawMathLabel(
        page, i18n("loss: the mean of $−\\text{log}\\,p$ over all rows = %1", formatNumber(losses.mean(), 2)),
        bottomOf(left, -28));
    drawLabel(page.part("progress"), i18n("%1 of %2 tokens written", passes, stack.length()),
              bottomOf(right, -28));

    noteTokensShown(page, rows.span.count, rows.total);
    page.setNumbers({losses, {"−log p"}, labelsOf(stack.trace->written())});
    page.addFootnote(i18n("its own translation stands in for the target; squares are earlier tokens"));
    page.setCaption(
        i18n("Thanks to the mask, no row depends on a later one, so training gets all %1 predictions from "
             "one pass. Generating gets the very same numbers, but needs %1 passes.",
             stack.length()));
    page.setNotes(
        i18n("This is the Transformer’s great advantage over a recurrent network, which must go token by "
             "token even in training. When generating, the advantage is gone: a token can’t be read before "
             "it has been chosen. There is one more difference. In training the earlier tokens are always "
             "right, while in use they are the model’s own, so one mistake can lead to more."));
}

} // namespace attnlab::lessons::decoder
