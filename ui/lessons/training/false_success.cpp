// Two ways to a low loss with nothing learned: seeing the answer, and remembering it.

#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/descent.h"
#include "ui/lessons/training/lesson.h"
#include "ui/lessons/training/parts.h"

namespace attnlab::lessons::training {
namespace {

Node exampleCard(const Theme& theme, const QString& heading, const Attempt& attempt, const QColor& colour) {
    Nodes inputs, outputs;
    for (int j = 0; j < digits; ++j) {
        inputs.push_back(wordOf(attempt.trace->keys(Kind::Decoder)[j], {wordSize::label}));
        outputs.push_back(markedGuess(theme, attempt.written[j], attempt.isRight(j), wordSize::number));
    }
    inputs.push_back(textOf("="));
    outputs.emplace_back();
    inputs.insert(inputs.begin(), noteOf(i18n("input")));
    outputs.insert(outputs.begin(), noteOf(i18n("output")));
    return panelOf(
        columnOf({headingOf(heading, colour), gridOf({inputs, outputs}, {.columnGap = 5, .rowGap = 8})},
                 {.gap = 6}),
        {colour, 12});
}

} // namespace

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

    TokenAxis axis(digits + 1, -1, 0);
    const auto addPass = [&](const QString& heading, const std::vector<Token>& guesses, bool answerIsThere) {
        const Nodes outputs = axis.addRow(headingOf(heading), [&](int j) {
            return j < digits ? markedGuess(theme, guesses[j], guesses[j].id == attempt.wanted[j].id)
                              : Node();
        });
        axis.addSpace(56, 80);
        const Nodes inputs = axis.addRow(textOf(i18n("sort %1", prompt), {wordSize::token}), [&](int j) {
            return j == 0 || answerIsThere ? chipOf(line[digits + j]) : chipOf(" ", {.dashed = true});
        });
        return std::pair(inputs, outputs);
    };
    std::vector<Token> guesses;
    for (int j = 0; j < digits; ++j)
        guesses.push_back(reading->candidates(digits + j, 1).at(0).token);
    const auto [given, predicted] = addPass(i18n("In training, it predicts"), guesses, true);
    addRibbons(page, weights.values, given, predicted, theme.weight, 18);
    axis.addSpace(24, 40);
    const auto [blanks, written] = addPass(i18n("On its own, it writes"), attempt.written, false);
    for (int j = 0; j < digits; ++j)
        page.add(arrow(blanks[j + 1], written[j], {.dashed = true, .head = false}));
    axis.addSpace(4);
    axis.addOver(1, digits, textOf(i18n("not written yet: nothing to copy"), {wordSize::label, theme.muted}));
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
    TrainingSettings settings = reversingSettings(page);
    settings.examples = page.control(controls::examples) == "4" ? 4 : 1000;
    settings.batch = std::min(settings.batch, settings.examples);
    const Reversing reversing(page, settings);
    const ModelPtr model = reversing.run->modelAt(reversing.lastStep(), page.stop());
    const Attempt onUnseen(page, model, reversing.example());
    const Attempt onSeen(page, model, reversing.run->trainerAt(0, page.stop())->seenExamples(1).front());
    page.sourceOf(onUnseen.trace);
    QList<QPointF> seen, unseen;
    for (const auto& [step, score] : reversing.history.unseen) {
        if (step == reversing.lastStep())
            break;
        seen << reversing.losses[step];
        unseen << QPointF(step, score.loss);
    }
    const QStringList names{i18n("the %1 training examples", settings.examples), i18n("unseen examples")};
    const Node unseenCard = exampleCard(theme, i18n("An unseen example"), onUnseen, theme.changed);
    const Node seenCard = exampleCard(theme, i18n("A training example"), onSeen, theme.weight);
    RunChart chart(qRound(seen.last().x()));
    chart.add({seen, theme.weight, names[0], 0.9, {-1, 1}});
    chart.add({unseen, theme.changed, names[1], 0.6, {1, -1}});
    chart.tie(page, seen.last(), theme.weight, seenCard, Side::Left);
    chart.tie(page, unseen.last(), theme.changed, unseenCard, Side::Left);
    const double highest = 1.15 * std::ranges::max(unseen, {}, &QPointF::y).y();
    page.show(rowOf({chart.draw(highest, {{400, 300}, {660, 440}}),
                     columnOf({unseenCard, seenCard}, {.gap = 24, .align = Qt::AlignLeft})},
                    {.gap = 40}));

    page.setNumbers(curveTable({seen, unseen}, names));
    page.setCaption(
        unseen.last().y() > seen.last().y() + 0.5
            ? i18n("Given only %1 examples, the model learns them by heart. Its loss on them falls, but "
                   "on unseen ones it rises: it has not learned to reverse.",
                   settings.examples)
            : i18n("With %1 examples, learning the rule is easier than learning them by heart. The loss "
                   "falls on unseen examples too.",
                   settings.examples));
    page.setNotes(
        i18n("The unseen examples are only measured, and never trained on: they are the validation set. "
             "The loss on them can exceed that of guessing, because the model is now sure of its wrong "
             "answers. The surest cure is more data. The earlier runs had fresh examples at every step."));
}

} // namespace attnlab::lessons::training
