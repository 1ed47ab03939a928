#pragma once

#include "core/training/adamw.h"
#include "core/training/dataset.h"

#include <span>
#include <string_view>
#include <vector>

namespace attnlab {

class Learner;

/// How well some examples are predicted. Only tokens after the prompt count, an end token included.
struct TrainingScore {
    double loss = 0;     ///< The mean of −ln p(the right token).
    double accuracy = 0; ///< The share of tokens for which the likeliest is the right one.
    double exact = 0;    ///< The share of examples with every token right.
};

struct StepReport {
    int step = 0;        ///< How many are done now.
    TrainingScore batch; ///< Before the weights moved.
    double learningRate = 0;
    double gradientNorm = 0; ///< Before clipping.
    /// The loss is not a number, or is ten times that of guessing. The weights stay, and the run is over.
    bool diverged = false;
};

/// Throws an Error that names the setting which is out of range, or the limit which the model would pass.
void checkTraining(const Dataset& data, const TrainingSettings& settings);
long long parameterCount(const Dataset& data, const TrainingSettings& settings);

/// A run, one step at a time. The settings decide every bit of it, whatever the number of threads.
/// A copy goes on independently, just as the original would. Const calls are safe from several threads.
/// Calls that are stopped throw Cancelled, and change nothing.
class Trainer {
public:
    /// Starts from random weights. Throws as checkTraining does.
    Trainer(DatasetPtr data, const TrainingSettings& settings);

    const Dataset& data() const { return *data_; }
    const TrainingSettings& settings() const { return settings_; }
    int stepsDone() const { return stepsDone_; }
    bool diverged() const { return diverged_; }
    bool finished() const { return diverged_ || stepsDone_ >= settings_.steps; }

    /// The examples of a step, counted from 0.
    std::vector<Example> batchAt(int step) const;
    /// The first so many of those that training draws; all of them, if settings().examples are fewer.
    std::vector<Example> seenExamples(int count) const;

    /// Learns from the next batch.
    StepReport step(const StopRequested& stop = {});
    /// Learns from these examples in its place.
    StepReport stepOn(std::span<const Example> batch, const StopRequested& stop = {});

    /// Each token is predicted from the right text, as in training. Mostly of data().unseen.
    TrainingScore evaluate(std::span<const Example> examples, const StopRequested& stop = {}) const;
    /// Each token is predicted from the prompt and what the model itself wrote. That takes a pass for each.
    TrainingScore evaluateByWriting(std::span<const Example> examples, const StopRequested& stop = {}) const;

    /// The weights as they are now, as an ordinary model. One that is trained without the mask runs without.
    ModelPtr model() const;
    const std::vector<Parameter>& parameters() const { return parameters_; }
    /// All that a checkpoint holds: the parameters, and zeros for positions or feed-forward layers that are
    /// left out. The output layer is the embedding table, so it isn't listed.
    std::vector<Parameter> checkpoint() const;
    /// Goes on from other weights of the same names and shapes. Any further ones are ignored.
    void setParameters(std::span<const Parameter> parameters);

    /// Of the last step's loss, in the order of parameters(). Zeros before the first.
    const std::vector<Matrix>& gradients() const { return gradients_; }
    /// Throws an Error if there is no such weight.
    WeightUpdate lastUpdate(std::string_view parameter, int row, int column) const;

private:
    DatasetPtr data_;
    TrainingSettings settings_;
    std::shared_ptr<const Learner> learner_;
    std::vector<Parameter> parameters_;
    std::vector<Matrix> gradients_;
    AdamW optimiser_;
    int stepsDone_ = 0;
    bool diverged_ = false;
};

} // namespace attnlab
