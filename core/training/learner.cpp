#include "core/training/learner.h"

#include <cmath>

namespace attnlab {

void TokenRows::append(std::span<const int> tokens) {
    for (int position = 0; const int id : tokens) {
        ids.push_back(id);
        positions.push_back(position++);
    }
    starts.push_back(static_cast<int>(ids.size()));
}

PackedBatch::PackedBatch(std::span<const Example> examples) {
    for (const Example& example : examples) {
        for (int t = example.given; t < std::ssize(example.tokens); ++t) {
            scoredRows.push_back(input.starts.back() + t - 1);
            targets.push_back(example.tokens[t]);
        }
        source.append(example.source);
        input.append(std::span(example.tokens).first(example.tokens.size() - 1));
    }
}

long long Learner::parameterCount() const {
    long long count = 0;
    for (const ParameterPlan& plan : plans_)
        count += plan.learned ? static_cast<long long>(plan.rows) * plan.columns : 0;
    return count;
}

int Learner::indexOf(std::string_view name) const {
    const auto found = indices_.find(name);
    if (found == indices_.end())
        throw Error("This model has no parameter “%1”.", name);
    return found->second;
}

void Learner::plan(ParameterPlan plan) {
    if (plan.learned)
        indices_.emplace(plan.name, static_cast<int>(indices_.size()));
    plans_.push_back(std::move(plan));
}

// The spread is small enough for attention to start nearly even.
void Learner::planLinear(const std::string& name, int inputs, int outputs, GradientTape::Stored stored,
                         bool learned) {
    const bool inputsFirst = stored == GradientTape::Stored::InputsFirst;
    plan({.name = name + ".weight",
          .rows = inputsFirst ? inputs : outputs,
          .columns = inputsFirst ? outputs : inputs,
          .spread = 0.5F / std::sqrt(static_cast<float>(inputs)),
          .learned = learned});
    plan({.name = name + ".bias", .columns = outputs, .isVector = true, .learned = learned});
}

void Learner::planNorm(const std::string& name, bool learned) {
    plan({.name = name + ".weight",
          .columns = settings_.width,
          .mean = 1,
          .isVector = true,
          .learned = learned});
    plan({.name = name + ".bias", .columns = settings_.width, .isVector = true, .learned = learned});
}

ModelPtr Learner::model(std::vector<Parameter> checkpoint) const {
    std::map<std::string, Tensor> tensors;
    for (Parameter& parameter : checkpoint)
        tensors[parameter.name] = Tensor(parameter.name, std::move(parameter.value));
    ModelInfo info{.name = data_.name,
                   .sourceLanguage = data_.sourceLanguage,
                   .targetLanguage = data_.targetLanguage,
                   .width = settings_.width,
                   .hidden = settings_.hidden(),
                   .decoderLayers = settings_.layers,
                   .heads = settings_.heads,
                   .maxTokens = data_.maxTokens,
                   .parameters = parameterCount(),
                   .headWidth = settings_.width / settings_.heads,
                   .keyHeads = settings_.heads};
    TransformerLayers layers = layersOf([&](const std::string& name) { return tensors.at(name); }, info);
    Vocabulary vocabulary = data_.vocabulary;
    vocabulary.unmasked = !settings_.mask;
    return std::make_shared<Transformer>(std::move(info), std::move(vocabulary), std::move(layers));
}

} // namespace attnlab
