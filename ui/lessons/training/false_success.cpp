// Two ways to a low loss with nothing learned: seeing the answer, and remembering it.

#include "ui/lessons/training/descent.h"
#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/parts.h"

namespace attnlab::lessons::training {
void noMask(Page& page) {
    const Theme& theme = page.theme();
    // Reversing is as easy as cheating, so a run would do some of each.
    TrainingSettings settings = reversingSettings(page, i18n("sort eight digits with one head and no mask"));
    settings.mask = false;
    settings.steps = 100;
    const Reversing cheating(page, settings, toyData("sort"));
    const TracePtr reading = predictionOf(page, cheating, cheating.lastStep(), 0).trace;
    const Attempt attempt(page, reading->model(), cheating.example());
    const Table weights =
        blockIn(page.table(reading, {Kind::Decoder, Stage::Weights}), {digits, digits}, {digits, digits + 1});
    const std::vector<Token>& line = reading->keys(Kind::Decoder);
    const QString prompt = labelsOf(line).first(digits).join(page.isNarrow() ? "" : " ");

    const int size = page.isNarrow() ? wordSize::number : wordSize::token;
    const auto name = [&](const QString& text) { return page.isNarrow() ? Node() : textOf(text); };
    TokenAxis axis(digits + 1, -1, 0);
    const auto addHeading = [&](const QString& text, const QColor& colour) {
        axis.addCentred(paragraphOf(text, {wordSize::label, colour, true}, page.isNarrow() ? 440 : 1000));
        axis.addSpace(6, 8);
    };
    addHeading(i18n("Sorting %1 in training: each output copies the next input", prompt), theme.weight);
    const Nodes predicted = axis.addRow(name(i18n("output")), [&](int j) {
        const Token guess = reading->candidates(digits + j, 1).at(0).token;
        return j < digits ? markedGuess(theme, guess, guess.id == attempt.wanted[j].id, size) : Node();
    });
    axis.addSpace(50, 90);
    const Nodes given =
        axis.addRow(name(i18n("input")), [&](int j) { return chipOf(line[digits + j], {.size = size}); });
    addRibbons(page, weights.values, given, predicted, theme.weight, 18);
    axis.addSpace(20, 36);
    addHeading(i18n("Writing on its own: the next input doesn’t exist yet"), theme.changed);
    axis.addRow(name(i18n("output")), [&](int j) {
        return j < digits ? markedGuess(theme, attempt.written[j], attempt.isRight(j), size) : Node();
    });
    page.show(axis);
    page.setNumbers(weights);

    page.setCaption(i18n(
        "A harder task, sorting, with no mask. Attention learns to copy the next token, which is the answer. "
        "When the model writes by itself that token isn’t there, and it gets %1 of the digits wrong.",
        digits - attempt.rightOnes()));
    page.setNotes(i18n(
        "The bands are the head’s weights. Copying from the right is far easier than sorting, and training "
        "finds the easiest way to a low loss, not the intended one. Unseen examples don’t reveal the leak, "
        "since they are read in the same way. If a loss looks too good, let the model generate."));
}

void overfitting(Page& page) {
    const Theme& theme = page.theme();
    const TrainingSettings usual = reversingSettings(page);
    const QStringList names{i18n("training examples"), i18n("unseen examples")};
    QList<QList<QPointF>> curves;
    QStringList columns;
    Nodes panels;
    double highest = 0;
    for (const int examples : {4, 1000}) {
        TrainingSettings settings = usual;
        settings.examples = examples;
        settings.batch = std::min(settings.batch, examples);
        const Reversing reversing(page, settings);
        const Attempt attempt(page, reversing.run->modelAt(reversing.lastStep(), page.stop()),
                              reversing.example());
        page.sourceOf(attempt.trace);
        QList<QPointF> seen, unseen = unseenLossesOf(reversing.history);
        unseen.removeLast(); // No batch follows the last step.
        for (const QPointF point : unseen)
            seen << reversing.losses[qRound(point.x())];
        curves << seen << unseen;
        const QString heading = i18n("trained on %1 examples", examples);
        columns << heading + ": " + names[0] << heading + ": " + names[1];
        // The first run's is the higher, so both charts have one scale.
        highest = std::max(highest, 1.1 * std::ranges::max(unseen, {}, &QPointF::y).y());
        const bool few = panels.empty();
        RunChart chart(qRound(seen.last().x()));
        chart.add({seen, theme.weight, names[0], few ? 0.45 : 0.55, {1, 1}});
        chart.add({unseen, theme.changed, names[1], few ? 0.5 : 0.1, few ? QPointF(1, -1) : QPointF(1, 1),
                   false, true});
        Nodes prompt;
        for (int j = 0; j <= digits; ++j)
            prompt.push_back(wordOf(attempt.trace->keys(Kind::Decoder)[j], {wordSize::note}));
        const Node asked = columnOf({textOf(i18n("unseen example"), {wordSize::note, theme.changed, true}),
                                     rowOf(prompt, {.gap = 5, .wraps = false})},
                                    {.gap = 2, .align = Qt::AlignRight});
        const Node result =
            rowOf({asked, attemptMarks(theme, attempt)}, {.gap = 12, .align = Qt::AlignBottom});
        panels.push_back(columnOf({textOf(heading, {wordSize::token, {}, true}),
                                   chart.draw(highest, {{400, 240}, {580, 360}}), result},
                                  {.gap = 6, .align = Qt::AlignHCenter}));
    }
    page.show(rowOf(panels, {.gap = 40, .align = Qt::AlignTop}));

    page.setNumbers(curveTable(curves, columns));
    page.setCaption(i18n("A few examples are learned by heart: the loss falls on them, but rises on unseen "
                         "ones. With many examples the model learns the rule, and both losses fall."));
    page.setNotes(
        i18n("The unseen examples are only measured, and never trained on: they are the validation set. "
             "The loss on them can exceed that of guessing, because the model is now sure of its wrong "
             "answers. The surest cure is more data. The earlier runs had fresh examples at every step."));
}

} // namespace attnlab::lessons::training
