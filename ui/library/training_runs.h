#pragma once

// Training for pure step functions. A run is decided by its data and settings, so "this run at step n" is a
// value: what is already trained is looked up, and only the rest is computed. Step n is after n updates.

#include "core/training/trainer.h"

#include <QString>

#include <atomic>
#include <map>
#include <mutex>

namespace attnlab {

/// A run up to some step. It is the same however far the run has got beyond that.
struct TrainingHistory {
    /// Each update's score on its own batch. Entry n is measured with the weights of step n.
    std::vector<TrainingScore> batches;
    /// On TrainingRun::unseenSample(), by step: at 0, at each nextMeasuredStep(), and at `steps`.
    std::map<int, TrainingScore> unseen;
    int steps = 0;         ///< As asked, unless the run ends or diverges sooner.
    bool diverged = false; ///< The update after `steps` failed, and there are no more.

    const TrainingScore& latest() const { return unseen.rbegin()->second; }
};

/// Safe to use from several threads. A call that is stopped throws Cancelled, and its work is kept for the
/// next. A step beyond the run's end stands for its last.
class TrainingRun : public std::enable_shared_from_this<TrainingRun> {
public:
    TrainingRun(DatasetPtr data, const TrainingSettings& settings);

    const Dataset& data() const { return *data_; }
    const TrainingSettings& settings() const { return settings_; }
    /// The first hundred unseen examples.
    std::span<const Example> unseenSample() const;
    /// How far it is trained so far. For progress bars only: a figure must not depend on it.
    int reached() const { return reached_; }

    TrainingHistory historyTo(int step, const StopRequested& stop = {}) const;
    /// With its weights, its last gradients and its last update. Copy it to go on differently.
    std::shared_ptr<const Trainer> trainerAt(int step, const StopRequested& stop = {}) const;
    /// Remembered, so that its runs are too.
    ModelPtr modelAt(int step, const StopRequested& stop = {}) const;
    /// On unseenSample(), with the model left to write by itself.
    TrainingScore writingScoreAt(int step, const StopRequested& stop = {}) const;

    /// The most that it will come to hold.
    std::size_t bytes() const;

private:
    using TrainerPtr = std::shared_ptr<const Trainer>;

    /// Returns the step that it got to.
    int extendTo(int step, const StopRequested& stop) const;
    void takeStep(const StopRequested& stop) const;
    std::size_t trainerBytes() const;

    DatasetPtr data_;
    TrainingSettings settings_;
    int keptEvery_ = 1;

    mutable std::mutex stepping_; ///< Held for one step, so that no two threads compute the same.
    mutable std::mutex mutex_;    ///< Held briefly, for all that follows.
    mutable TrainingHistory history_;
    mutable std::map<int, TrainerPtr> kept_; ///< Any other step is trained again from the one before it.
    mutable TrainerPtr furthest_;
    mutable TrainerPtr replayed_;
    mutable std::atomic<int> reached_ = 0;
};

using TrainingRunPtr = std::shared_ptr<const TrainingRun>;

/// From the Library. Throws an Error for settings that are out of range.
TrainingRunPtr trainingRun(const DatasetPtr& data, const TrainingSettings& settings);

/// The first after `step`, in a run of `steps`. They are close at first, where most changes. Playing a run
/// through these is the cheapest.
int nextMeasuredStep(int step, int steps);

/// toyTask(), as one object for each name: runs are found by their data's identity.
DatasetPtr toyData(const QString& task);

} // namespace attnlab
