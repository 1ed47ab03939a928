#include "ui/train/captions.h"

#include "ui/words/i18n.h"

namespace attnlab::train {
namespace {

constexpr double learnedAccuracy = 0.97;
/// A smaller difference in accuracy is within what another seed would change.
constexpr double clearDifference = 0.05;

/// Empty unless the unmasked model does clearly worse when it has to write.
QString cheatingCaption(const Page& page, const Plan& plan, const TrainingRun& run,
                        const Snapshot& snapshot) {
    if (run.settings().mask)
        return {};
    if (plan.isOwn())
        return i18n(
            "Without the mask, the model can see each token that it is asked to predict. A low loss no "
            "longer shows that it can write.");
    const double written = run.writingScoreAt(snapshot.step, page.stop()).accuracy;
    if (snapshot.score.accuracy - written < clearDifference)
        return {};
    return i18n(
        "Without the mask, the model reads the answer ahead of it. When it has to write by itself there is "
        "nothing to read, and it gets only %1 right.",
        formatPercent(written));
}

QString learnedCaption(const Plan& plan, const Snapshot& latest) {
    if (latest.onAnswer < 0.5)
        return i18n(
            "The model is only shown the right answers, and now gives them for examples that it never saw. "
            "This head mostly looks elsewhere than at the answer.");
    if (plan.task == "reverse")
        return i18n(
            "The model is only shown the right answers. To make fewer mistakes, each output has learned to "
            "look at the mirrored position.");
    if (plan.task == "induction")
        return i18n(
            "The model is only shown the right answers. To make fewer mistakes, each output has learned to "
            "look at the letter that came next the time before.");
    return i18n(
        "The model is only shown the right answers. To make fewer mistakes, each output has learned to look "
        "at the digit that it is about to write.");
}

} // namespace

QString captionOfRun(const Page& page, const Plan& plan, const TrainingRun& run, const Progress& progress,
                     const Snapshot& latest) {
    if (progress.diverged)
        return divergenceText(run, progress);
    if (latest.step == 0)
        return i18n(
            "Before training, the model’s parameters are random numbers. Attention has no pattern yet, and "
            "the outputs are guesses.");
    if (const QString cheating = cheatingCaption(page, plan, run, latest); !cheating.isEmpty())
        return cheating;
    if (!plan.isOwn() && latest.score.accuracy >= learnedAccuracy)
        return learnedCaption(plan, latest);
    const auto& unseen = progress.history.unseen;
    const auto best =
        std::ranges::min_element(unseen, {}, [](const auto& entry) { return entry.second.loss; });
    const bool hasRisen = latest.score.loss > 1.05 * best->second.loss + 0.05;
    if (plan.isOwn() && hasRisen && progress.history.batches.back().loss < 0.8 * best->second.loss)
        return i18n(
            "The loss on unseen lines was lowest at step %1, while that on the batches fell further: the "
            "model is learning its lines by heart. More text would help.",
            best->first);
    if (latest.score.loss >= unseen.at(0).loss)
        return i18n(
            "So far the loss on unseen examples is no lower than at the start. If it stays so, the learning "
            "rate is too high.");
    if (plan.isOwn() || latest.step < run.settings().steps)
        return i18n(
            "Each step nudges every parameter so that the right tokens become a little likelier. The loss "
            "has fallen, even on examples that the model never saw.");
    return i18n(
        "Training is over, and the model has not learned the task: it gets %1 of the unseen tokens right.",
        formatPercent(latest.score.accuracy));
}

QString captionOfComparison(const Page& page, const Plan& plan, const Runs& runs, const Snapshot& main,
                            const Snapshot& other) {
    if (main.step == 0 && other.step == 0)
        return i18n(
            "Two runs, with the same seed and the same examples in the same order. Only one thing differs.");
    for (const auto& [run, snapshot] : {std::pair(runs.other, &other), {runs.main, &main}})
        if (const QString cheating = cheatingCaption(page, plan, *run, *snapshot); !cheating.isEmpty())
            return cheating;
    const double lead = main.score.accuracy - other.score.accuracy;
    if (plan.change == "mask" && std::min(main.score.accuracy, other.score.accuracy) >= learnedAccuracy)
        return i18n(
            "Without the mask, the model could read the answer ahead of it. This task is so easy that it "
            "has learned the honest way all the same.");
    if (std::abs(lead) < clearDifference)
        return i18n(
            "The two runs differ in one thing. At this step they get about as many unseen tokens right.");
    return i18n(
        "The two runs differ in one thing. At this step “%1” gets more unseen tokens right than “%2”.",
        (lead > 0 ? main : other).heading, (lead > 0 ? other : main).heading);
}

QString divergenceText(const TrainingRun& run, const Progress& progress) {
    return i18n("With a learning rate of %1, training diverged at step %2: the updates overshot, and the "
                "loss blew up.",
                QString::number(run.settings().learningRate), progress.history.steps);
}

} // namespace attnlab::train
