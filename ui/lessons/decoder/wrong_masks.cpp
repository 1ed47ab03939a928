// One row under the right mask and under two wrong ones.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// A whole weight of 1: the share that the past gets, and the rest, in another ink.
Node sharesOf(double past, const Ink& rest, double width) {
    return planeOf(
        {-0.005, -0.05, 1.01, 1.1}, {{width, 56}, {width, 56}},
        [=](Plane& plane) {
            plane.polygon({{past, 0}, {1, 0}, {1, 1}, {past, 1}}, rest);
            plane.polygon({{0, 0}, {past, 0}, {past, 1}, {0, 1}},
                          {plane.theme().weight, plane.theme().weight, 2});
        },
        true);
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
    const QString sum = formatNumber(weightsOf(zeroWeights).values.row(row).sum(), 2);

    const bool narrow = page.isNarrow();
    const double width = narrow ? 420 : 560;
    const auto block = [&](const QString& name, const QColor& colour, bool solid) {
        return blockOf(name, colour, {.size = {narrow ? 180.0 : 210.0, 54}, .solid = solid});
    };
    const auto way = [&](const TracePtr& trace, const QString& masking) {
        const bool right = trace == stack.trace, late = trace == zeroWeights;
        const QColor colour = right ? theme.weight : theme.changed;
        const Vector weights = weightsOf(trace).values.row(row);
        const Vector past = weights.head(row + 1), later = weights.tail(count - row - 1);
        const QString lost = formatNumber(1 - past.sum(), 2);
        const Node rest =
            late ? label(i18n("thrown away: %1", lost), theme.muted, true).worked(lost + " = 1 − " + sum)
                 : label(i18n("later tokens: %1", right ? QString("0") : leaked), theme.changed, true)
                       .worked(sumWorking(later));
        const Node seen =
            label(i18n("up to %1: %2", stack.quoted(row), formatNumber(past.sum(), 2)), theme.weight, true)
                .worked(sumWorking(past));
        const Node names = rowOf({atLeast({width / 2, 0}, seen.aligned(Qt::AlignLeft)),
                                  atLeast({width / 2, 0}, rest.aligned(Qt::AlignRight))},
                                 {.gap = 0});
        const Ink ink = late ? Ink{theme.background, theme.muted, 2, true} : Ink{colour, colour, 2};
        const Node mask = block(masking, colour, true), softmax = block("softmax", theme.muted, false);
        const Node verdict = label(right  ? i18n("Right")
                                   : late ? i18n("Wrong: too late")
                                          : i18n("Wrong: it leaks"),
                                   colour, true);
        const Node order =
            rowOf({late ? softmax : mask, stepArrow(), late ? mask : softmax}, {.gap = 2, .wraps = false});
        return rowOf({columnOf({verdict.aligned(Qt::AlignLeft), order}, {.gap = 4, .centreOn = 1}),
                      stepArrow(),
                      columnOf({names, sharesOf(past.sum(), ink, width)}, {.gap = 4, .centreOn = 1})},
                     {.gap = 4});
    };
    Nodes sentence{label(i18n("weights of %1 on", stack.quoted(row)), theme.text)};
    for (int j = 0; j < count; ++j)
        sentence.push_back(chipOf(stack.tokens()[j], {j > row ? theme.changed : theme.weight, j == row,
                                                      j > row, wordSize::label})
                               .named(glideName("input", j))
                               .onClick(controls::row.set(j)));
    page.show(
        columnOf({flowOf(sentence), way(stack.trace, i18n("later scores = −∞")),
                  way(zeroScores, i18n("later scores = 0")), way(zeroWeights, i18n("later weights = 0"))},
                 {.gap = count > 10 ? 18.0 : 36.0}));

    page.setNumbers(weightsOf(tooLate ? zeroWeights : zeroScores));
    page.addFootnote(i18n("numbers are rounded"));
    page.setHint(i18n("Click a token to follow its row."));
    page.setCaption(
        tooLate ? i18n("After softmax it is too late: the later tokens have taken their share. The row of "
                       "%1 sums to %2, and what is missing depends on words it shouldn’t know.",
                       stack.quoted(row), sum)
                : i18n("A score of 0 still earns weight, since exp(0) = 1: %1 gives %2 to later tokens. "
                       "Zeroing the weights after softmax leaves a row that no longer sums to 1.",
                       stack.quoted(row), leaked));
    page.setNotes(
        i18n("Multiplying the scores by a mask of ones and zeros looks right but hides nothing. Zeroing the "
             "weights afterwards hides the later values, but their scores stay in softmax’s denominator, "
             "unless the row is normalised again. Either slip does its harm in training, where the answer "
             "leaks in."));
}

} // namespace attnlab::lessons::decoder
