// One row under the right mask and under two wrong ones.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// A cross over a bar that is thrown away, clear of its number. `share` is of the tallest bar.
Link crossedOut(const Anchor& place, double share, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
                QRectF bar = place.box();
                if (bar.isNull())
                    return;
                bar.setTop(bar.bottom() - share * (bar.height() - 1.35 * metrics.text(wordSize::number)));
                drawLine(part, {bar.bottomLeft(), bar.topRight()}, {.stroke = colour, .width = 2});
                drawLine(part, {bar.topLeft(), bar.bottomRight()}, {.stroke = colour, .width = 2});
            },
            false};
}

} // namespace

void wrongMasks(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anyDecoder(page);
    const bool tooLate = page.control(controls::zeroed) == "weights";
    const Head head = chooseAnyHead(page, stack);
    const int count = stack.length(), row = std::min(clickedRow(page, stack), std::max(0, count - 2));
    const TracePtr zeroScores = rerun(page, stack, {.masking = Masking::ZeroScore});
    const TracePtr zeroWeights = rerun(page, stack, {.masking = Masking::ZeroAfterSoftmax});
    page.sourceOf(tooLate ? zeroWeights : zeroScores, "main");
    page.sourceOf(stack.trace, "right");
    page.sourceOf(tooLate ? zeroScores : zeroWeights, "other");
    const auto weightsOf = [&](const TracePtr& trace) {
        return page.table(trace, siteOf(head, Stage::Weights));
    };
    const QString leaked = formatNumber(weightsOf(zeroScores).values.row(row).tail(count - row - 1).sum(), 2);
    const float kept = weightsOf(zeroWeights).values.row(row).sum();
    const QString sum = formatNumber(kept, 2);
    const Table unmasked = workedSoftmax(page.table(zeroWeights, siteOf(head, Stage::Scores)).values);
    float highest = unmasked.values.row(row).maxCoeff();
    for (const TracePtr& trace : {stack.trace, zeroScores, zeroWeights})
        highest = std::max(highest, weightsOf(trace).values.row(row).maxCoeff());

    TokenAxis axis(count, row, 4);
    const auto addWay = [&](const TracePtr& trace, const QString& name, const QString& result,
                            const Vector& terms, bool lit) {
        const bool right = trace == stack.trace;
        const Table scores = page.table(trace, siteOf(head, Stage::Scores)), weights = weightsOf(trace);
        const Node title = columnOf({label(name, right ? theme.weight : theme.changed, true),
                                     textOf(result, {wordSize::label, lit ? theme.text : theme.muted, lit})
                                         .worked(sumWorking(terms))},
                                    {.gap = 0, .align = Qt::AlignRight});
        const Nodes bars = axis.addRow(title, [&](int j) {
            if (trace == zeroWeights && j > row) {
                const Node ghost =
                    barOf(unmasked, row, j,
                          {.colour = theme.muted, .high = highest, .quiet = true, .tallest = 100});
                page.add(crossedOut(ghost, unmasked.values(row, j) / highest, theme.changed));
                return ghost;
            }
            return barOf(weights, row, j,
                         {.colour = j > row ? theme.changed : QColor(), .high = highest, .tallest = 100});
        });
        const Nodes below = axis.addRow(textOf(i18n("scores"), {wordSize::note, theme.muted}), [&](int j) {
            return numberOf(scores, row, j, 1, {wordSize::note, j > row ? theme.changed : theme.muted});
        });
        page.add(shade(bars.front() | bars.back() | below.front() | below.back(),
                       theme.tint(right ? theme.weight : theme.changed, 0.5), 5));
        axis.addSpace(8, 16);
    };
    const auto later = [&](const TracePtr& trace) -> Vector {
        return weightsOf(trace).values.row(row).tail(count - row - 1);
    };
    axis.addRow(label(i18n("weights of %1 on", stack.quoted(row)), theme.query), [&](int j) {
        return chipOf(stack.tokens()[j], {j > row    ? theme.changed
                                          : j == row ? theme.query
                                                     : QColor(),
                                          j == row, j > row, wordSize::label})
            .named(glideName("input", j))
            .onClick(controls::row.set(j));
    });
    axis.addSpace(8, 16);
    addWay(stack.trace, i18n("Right: scores to −∞"), i18n("later tokens get %1", 0), later(stack.trace),
           false);
    addWay(zeroScores, i18n("Wrong: scores to 0"), i18n("later tokens get %1", leaked), later(zeroScores),
           !tooLate);
    addWay(zeroWeights, i18n("Wrong: weights to 0"),
           i18n("only about %1 is left", formatNumber(kept, kept > 0.1 && kept < 0.9 ? 1 : 2)),
           weightsOf(zeroWeights).values.row(row), tooLate);
    axis.addSpace(6);
    page.show(axis);

    page.setNumbers(weightsOf(tooLate ? zeroWeights : zeroScores));
    page.addFootnote(i18n("numbers are rounded"));
    page.setHint(i18n("Click a token to follow its row."));
    page.setCaption(
        tooLate ? i18n("After softmax it is too late: the later tokens have taken their share. The row of "
                       "%1 sums to %2, and what is missing depends on words it shouldn’t know.",
                       stack.quoted(row), sum)
                : i18n("A score of 0 hides nothing, since exp(0) = 1: %1 still gives %2 to later tokens. "
                       "Zeroing the weights is too late: the later scores have shrunk the rest.",
                       stack.quoted(row), leaked));
    page.setNotes(
        i18n("Multiplying the scores by a mask of ones and zeros looks right but hides nothing. Zeroing the "
             "weights afterwards hides the later values, but their scores stay in softmax’s denominator, "
             "unless the row is normalised again. Either slip does its harm in training, where the answer "
             "leaks in."));
}

} // namespace attnlab::lessons::decoder
