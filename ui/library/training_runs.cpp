#include "ui/library/training_runs.h"

#include "core/training/toy_tasks.h"
#include "ui/library/library.h"

#include <algorithm>
#include <bit>

namespace attnlab {
namespace {

constexpr std::size_t unseenSampleSize = 100;
constexpr std::size_t mostKeptTrainers = 24;
constexpr std::size_t roomForKeptTrainers = std::size_t{56} << 20;

} // namespace

TrainingRun::TrainingRun(DatasetPtr data, const TrainingSettings& settings)
    : data_(std::move(data)), settings_(settings), furthest_(std::make_shared<Trainer>(data_, settings)) {
    const std::size_t kept =
        std::clamp<std::size_t>(roomForKeptTrainers / trainerBytes(), 1, mostKeptTrainers);
    keptEvery_ = settings.steps / static_cast<int>(kept) + 1;
    kept_[0] = replayed_ = furthest_;
    history_.unseen[0] = furthest_->evaluate(unseenSample());
}

std::span<const Example> TrainingRun::unseenSample() const {
    return std::span(data_->unseen).first(std::min(unseenSampleSize, data_->unseen.size()));
}

std::size_t TrainingRun::trainerBytes() const {
    constexpr std::size_t copies = 5; // Weights, gradients, and AdamW's three memories.
    return copies * sizeof(float) * static_cast<std::size_t>(parameterCount(*data_, settings_));
}

std::size_t TrainingRun::bytes() const {
    const auto steps = static_cast<std::size_t>(settings_.steps);
    return (steps / keptEvery_ + 3) * trainerBytes() + steps * sizeof(TrainingScore);
}

// Only the holder of stepping_ replaces furthest_, so it may read that without the other lock.
void TrainingRun::takeStep(const StopRequested& stop) const {
    const auto next = std::make_shared<Trainer>(*furthest_);
    const StepReport report = next->step(stop);
    const int step = next->stepsDone();
    std::optional<TrainingScore> unseen;
    if (!report.diverged && step == nextMeasuredStep(step - 1, settings_.steps))
        unseen = next->evaluate(unseenSample(), stop);

    const std::scoped_lock lock(mutex_);
    history_.diverged = report.diverged;
    if (report.diverged)
        return;
    history_.batches.push_back(report.batch);
    if (unseen)
        history_.unseen[step] = *unseen;
    if (step % keptEvery_ == 0)
        kept_[step] = next;
    furthest_ = next;
    reached_ = history_.steps = step;
}

int TrainingRun::extendTo(int step, const StopRequested& stop) const {
    step = std::clamp(step, 0, settings_.steps);
    while (reached_ < step) {
        throwIfStopped(stop);
        const std::scoped_lock lock(stepping_);
        if (history_.diverged)
            return reached_;
        if (reached_ < step)
            takeStep(stop);
    }
    return step;
}

TrainingHistory TrainingRun::historyTo(int step, const StopRequested& stop) const {
    TrainingHistory part{.steps = extendTo(step, stop)};
    part.diverged = part.steps < std::min(step, settings_.steps);
    {
        const std::scoped_lock lock(mutex_);
        part.batches.assign(history_.batches.begin(), history_.batches.begin() + part.steps);
        part.unseen.insert(history_.unseen.begin(), history_.unseen.upper_bound(part.steps));
    }
    if (!part.unseen.contains(part.steps))
        part.unseen[part.steps] = remembered(keyOf(shared_from_this(), part.steps), [&] {
            return trainerAt(part.steps, stop)->evaluate(unseenSample(), stop);
        });
    return part;
}

std::shared_ptr<const Trainer> TrainingRun::trainerAt(int step, const StopRequested& stop) const {
    step = extendTo(step, stop);
    std::unique_lock lock(mutex_);
    TrainerPtr nearest = std::prev(kept_.upper_bound(step))->second;
    for (const TrainerPtr& other : {furthest_, replayed_})
        if (other->stepsDone() <= step && other->stepsDone() > nearest->stepsDone())
            nearest = other;
    lock.unlock();
    if (nearest->stepsDone() == step)
        return nearest;

    const auto replay = std::make_shared<Trainer>(*nearest);
    const auto keep = [&] {
        lock.lock();
        replayed_ = replay;
    };
    try {
        while (replay->stepsDone() < step)
            replay->step(stop);
    } catch (const Cancelled&) {
        keep();
        throw;
    }
    keep();
    return replay;
}

ModelPtr TrainingRun::modelAt(int step, const StopRequested& stop) const {
    step = extendTo(step, stop);
    return remembered(
        keyOf(shared_from_this(), step), [&] { return trainerAt(step, stop)->model(); },
        [](const Model& model) {
            return Cost{sizeof(float) * static_cast<std::size_t>(model.info().parameters)};
        });
}

TrainingScore TrainingRun::writingScoreAt(int step, const StopRequested& stop) const {
    step = extendTo(step, stop);
    return remembered(keyOf(shared_from_this(), step),
                      [&] { return trainerAt(step, stop)->evaluateByWriting(unseenSample(), stop); });
}

TrainingRunPtr trainingRun(const DatasetPtr& data, const TrainingSettings& settings) {
    return remembered(keyOf(data, settings),
                      [&] { return std::make_shared<const TrainingRun>(data, settings); });
}

int nextMeasuredStep(int step, int steps) {
    const auto stride =
        static_cast<int>(std::bit_floor<unsigned>(std::max(1, std::min(step / 12, steps / 30))));
    return std::min(steps, (step / stride + 1) * stride);
}

DatasetPtr toyData(const QString& task) {
    static std::mutex mutex;
    static std::map<QString, DatasetPtr> made;
    const std::scoped_lock lock(mutex);
    if (!made.contains(task))
        made.emplace(task, toyTask(task.toStdString()));
    return made.at(task);
}

} // namespace attnlab
