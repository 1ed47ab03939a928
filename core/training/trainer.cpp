#include "core/training/trainer.h"

#include "core/training/passes.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

void checkSettings(const Dataset& data, const TrainingSettings& s) {
    namespace limits = training_limits;
    if (s.layers < 1 || s.layers > limits::layers)
        throw Error("The number of layers must be from 1 to %1, not %2.", limits::layers, s.layers);
    if (s.width < 2 || s.width > limits::width)
        throw Error("The width must be from 2 to %1, not %2.", limits::width, s.width);
    if (s.heads < 1 || s.width % s.heads != 0)
        throw Error("A width of %1 can't be shared evenly among %2 heads.", s.width, s.heads);
    if (s.batch < 1 || s.batch > limits::batch)
        throw Error("A batch must have from 1 to %1 examples, not %2.", limits::batch, s.batch);
    if (s.steps < 0 || s.steps > limits::steps)
        throw Error("The number of steps must be from 0 to %1, not %2.", limits::steps, s.steps);
    if (s.examples < 0 || s.examples > limits::examples)
        throw Error("The number of training examples must be from 1 to %1, or 0 for no limit, not %2.",
                    limits::examples, s.examples);
    if (!(s.learningRate > 0 && s.learningRate <= limits::learningRate))
        throw Error("The learning rate must be above 0 and at most %1, not %2.",
                    static_cast<long long>(limits::learningRate), s.learningRate);
    if (!(s.weightDecay >= 0 && s.weightDecay <= 1))
        throw Error("The weight decay must be from 0 to 1, not %1.", s.weightDecay);
    if (data.maxTokens < 1 || data.maxTokens > limits::tokens)
        throw Error("A training example must have from 1 to %1 tokens, not %2.", limits::tokens,
                    data.maxTokens);
}

std::shared_ptr<const Learner> learnerFor(const Dataset& data, const TrainingSettings& settings) {
    checkSettings(data, settings);
    return (data.pairs ? translatorLearner : decoderLearner)(data, settings);
}

std::shared_ptr<const Learner> checkedLearner(const Dataset& data, const TrainingSettings& s) {
    std::shared_ptr<const Learner> learner = learnerFor(data, s);
    if (learner->parameterCount() > training_limits::parameters)
        throw Error(
            "This model would have %1 parameters, and training takes at most %2. Choose fewer layers or "
            "a smaller width.",
            learner->parameterCount(), training_limits::parameters);
    const long long tokens = data.maxTokens;
    const long long ofBlock = 10LL * s.width + 3LL * s.hidden() + s.heads * tokens;
    const long long numbers =
        tokens * ((data.pairs ? 3 : 1) * s.layers * ofBlock + 2LL * data.vocabulary.target->size());
    if (numbers > training_limits::activations)
        throw Error(
            "Training on one example would keep %1 numbers in memory, and the limit is %2. Choose fewer "
            "layers, heads or tokens.",
            numbers, training_limits::activations);
    return learner;
}

void checkExamples(const Dataset& data, std::span<const Example> examples) {
    if (examples.empty())
        throw Error("There are no examples.");
    const auto checkIds = [&](const std::vector<int>& ids, std::ptrdiff_t read, int vocabulary) {
        if (read > data.maxTokens)
            throw Error("A training example must have from 1 to %1 tokens, not %2.", data.maxTokens, read);
        for (const int id : ids)
            if (id < 0 || id >= vocabulary)
                throw Error("There is no token %1 in a vocabulary of %2.", id, vocabulary);
    };
    for (const Example& example : examples) {
        if (example.given < 1 || example.given >= std::ssize(example.tokens) ||
            (data.pairs && example.source.empty()))
            throw Error("An example needs something to read and something to predict.");
        checkIds(example.source, std::ssize(example.source), data.vocabulary.source->size());
        checkIds(example.tokens, std::ssize(example.tokens) - 1, data.vocabulary.target->size());
    }
}

/// Each has random numbers of its own, so that leaving one out changes none of the others.
std::vector<Parameter> firstParameters(const Learner& learner, std::uint64_t seed) {
    std::vector<Parameter> parameters;
    for (std::uint64_t stream = 0; const ParameterPlan& plan : learner.plans()) {
        Random random(seed, --stream);
        if (!plan.learned)
            continue;
        Matrix value(plan.rows, plan.columns);
        const float reach = std::sqrt(3.0F) * plan.spread;
        for (Eigen::Index i = 0; i < value.size(); ++i)
            value(i) = (plan.alternates && i % 2 == 1 ? -plan.mean : plan.mean) + reach * random.signedUnit();
        parameters.push_back({plan.name, std::move(value), plan.isVector});
    }
    return parameters;
}

std::vector<Example> drawn(const Dataset& data, const TrainingSettings& settings, long long first,
                           int count) {
    std::vector<Example> examples;
    for (long long index = first; index < first + count; ++index) {
        Random random(settings.seed, settings.examples > 0 ? index % settings.examples : index);
        examples.push_back(data.draw(random));
    }
    return examples;
}

} // namespace

void checkTraining(const Dataset& data, const TrainingSettings& settings) {
    checkedLearner(data, settings);
}

long long parameterCount(const Dataset& data, const TrainingSettings& settings) {
    return learnerFor(data, settings)->parameterCount();
}

Trainer::Trainer(DatasetPtr data, const TrainingSettings& settings)
    : data_(std::move(data)), settings_(settings), learner_(checkedLearner(*data_, settings)),
      parameters_(firstParameters(*learner_, settings.seed)), optimiser_(parameters_) {
    for (const Parameter& parameter : parameters_)
        gradients_.emplace_back(Matrix::Zero(parameter.value.rows(), parameter.value.cols()));
}

std::vector<Example> Trainer::batchAt(int step) const {
    return drawn(*data_, settings_, static_cast<long long>(step) * settings_.batch, settings_.batch);
}

std::vector<Example> Trainer::seenExamples(int count) const {
    return drawn(*data_, settings_, 0, settings_.examples > 0 ? std::min(count, settings_.examples) : count);
}

StepReport Trainer::step(const StopRequested& stop) {
    return stepOn(batchAt(stepsDone_), stop);
}

StepReport Trainer::stepOn(std::span<const Example> batch, const StopRequested& stop) {
    checkExamples(*data_, batch);
    BatchGradients found = Passes{*learner_, parameters_, stop}.gradientsOf(batch);
    const double guessing = std::log(data_->vocabulary.target->size());
    diverged_ = diverged_ || !(found.score.loss <= 10 * guessing) || !std::isfinite(found.norm);
    const double rate = learningRateAt(settings_, stepsDone_);
    if (!diverged_) {
        gradients_ = std::move(found.gradients);
        optimiser_.step(parameters_, gradients_, found.norm, rate, settings_.weightDecay);
        ++stepsDone_;
    }
    return {stepsDone_, found.score, rate, found.norm, diverged_};
}

TrainingScore Trainer::evaluate(std::span<const Example> examples, const StopRequested& stop) const {
    checkExamples(*data_, examples);
    return Passes{*learner_, parameters_, stop}.read(examples);
}

TrainingScore Trainer::evaluateByWriting(std::span<const Example> examples, const StopRequested& stop) const {
    checkExamples(*data_, examples);
    return Passes{*learner_, parameters_, stop}.write(examples, data_->vocabulary.neverWritten);
}

ModelPtr Trainer::model() const {
    return learner_->model(checkpoint());
}

std::vector<Parameter> Trainer::checkpoint() const {
    std::vector<Parameter> all;
    for (const ParameterPlan& plan : learner_->plans())
        all.push_back(plan.learned
                          ? parameters_[learner_->indexOf(plan.name)]
                          : Parameter{plan.name, Matrix::Zero(plan.rows, plan.columns), plan.isVector});
    return all;
}

void Trainer::setParameters(std::span<const Parameter> parameters) {
    std::vector<Parameter> replaced = parameters_;
    for (Parameter& own : replaced) {
        const auto given = std::ranges::find(parameters, own.name, &Parameter::name);
        if (given == parameters.end() || given->value.rows() != own.value.rows() ||
            given->value.cols() != own.value.cols())
            throw Error("The parameter “%1” must be given, as %2 × %3 numbers.", own.name, own.value.rows(),
                        own.value.cols());
        own.value = given->value;
    }
    parameters_ = std::move(replaced);
}

WeightUpdate Trainer::lastUpdate(std::string_view parameter, int row, int column) const {
    const int index = learner_->indexOf(parameter);
    const Matrix& value = parameters_[index].value;
    if (row < 0 || row >= value.rows() || column < 0 || column >= value.cols())
        throw Error("The parameter “%1” has %2 × %3 numbers, so none in row %4, column %5.", parameter,
                    value.rows(), value.cols(), row, column);
    return optimiser_.lastUpdate(parameters_, gradients_, index, row, column);
}

} // namespace attnlab
