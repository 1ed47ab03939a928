#pragma once

#include "core/model/transformer.h"
#include "core/training/dataset.h"
#include "core/training/gradient_tape.h"
#include "core/training/parameter.h"

#include <map>
#include <span>

namespace attnlab {

/// A parameter before it has any numbers.
struct ParameterPlan {
    std::string name;
    int rows = 1;
    int columns = 0;
    float mean = 0;          ///< Of its first numbers.
    float spread = 0;        ///< Their standard deviation. Vectors have none.
    bool alternates = false; ///< Every second one is negated.
    bool isVector = false;
    bool learned = true; ///< If not, it is zeros that only a checkpoint holds.
};

/// Some examples' tokens, one below the other.
struct TokenRows {
    std::vector<int> ids;
    std::vector<int> positions;
    RowStarts starts{0};

    void append(std::span<const int> tokens);
};

/// What one pass reads and predicts.
struct PackedBatch {
    explicit PackedBatch(std::span<const Example> examples);

    TokenRows source;
    TokenRows input;
    std::vector<int> scoredRows; ///< Those of `input` that have something to predict.
    std::vector<int> targets;    ///< One for each of them.
};

/// An architecture that can be trained. It holds no weights.
class Learner {
public:
    using Variables = std::function<Variable(const std::string& name)>;
    using Tensors = std::function<Tensor(const std::string& name)>;

    Learner(const Dataset& data, const TrainingSettings& settings) : data_(data), settings_(settings) {}
    virtual ~Learner() = default;

    const std::vector<ParameterPlan>& plans() const { return plans_; }
    long long parameterCount() const;
    /// Among the learned ones. Throws an Error if there is none of that name.
    int indexOf(std::string_view name) const;

    /// A row for each of the batch's targets.
    virtual Variable logits(GradientTape& tape, const Variables& weights, const PackedBatch& batch) const = 0;
    /// The same network as the one Transformer, from all that a checkpoint holds.
    ModelPtr model(std::vector<Parameter> checkpoint) const;

protected:
    /// Also fills in what only the architecture knows of `info`.
    virtual TransformerLayers layersOf(const Tensors& tensors, ModelInfo& info) const = 0;

    void plan(ParameterPlan plan);
    void planLinear(const std::string& name, int inputs, int outputs, GradientTape::Stored stored,
                    bool learned = true);
    void planNorm(const std::string& name, bool learned = true);

    const Dataset& data_;
    const TrainingSettings settings_;

private:
    std::vector<ParameterPlan> plans_;
    std::map<std::string, int, std::less<>> indices_;
};

/// GPT-2 for a decoder alone, and the paper's Transformer for pairs. The data must outlive them.
std::shared_ptr<const Learner> decoderLearner(const Dataset& data, const TrainingSettings& settings);
std::shared_ptr<const Learner> translatorLearner(const Dataset& data, const TrainingSettings& settings);

} // namespace attnlab
