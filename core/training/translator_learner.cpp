// The paper's Transformer, as the bundled models have it: sinusoids, and a norm after each residual.

#include "core/math/positions.h"
#include "core/training/learner.h"

#include <cmath>

namespace attnlab {
namespace {

class TranslatorLearner final : public Learner {
public:
    TranslatorLearner(const Dataset& data, const TrainingSettings& settings)
        : Learner(data, settings),
          sinusoids_(sinusoidalPositions(data.maxTokens, settings.width).cast<float>()) {
        const int d = settings.width;
        const int targets = data.vocabulary.target->size();
        const float spread = 0.5F / embeddingScale();
        plan({.name = sourceWords, .rows = data.vocabulary.source->size(), .columns = d, .spread = spread});
        plan({.name = targetWords, .rows = targets, .columns = d, .spread = spread});
        plan({.name = outputBias, .columns = targets, .isVector = true});
        const auto planAttention = [&](const std::string& name) {
            for (const char* part : {".query", ".key", ".value", ".output"})
                planLinear(name + part, d, d, stored);
            planNorm(name + ".norm");
        };
        for (const bool decodes : {false, true}) {
            for (int layer = 0; layer < settings.layers; ++layer) {
                const std::string block = blockName(decodes, layer);
                planAttention(block + "self_attention");
                if (decodes)
                    planAttention(block + "cross_attention");
                planLinear(block + "feed_forward.widen", d, settings.hidden(), stored, settings.feedForward);
                planLinear(block + "feed_forward.narrow", settings.hidden(), d, stored, settings.feedForward);
                planNorm(block + "feed_forward.norm");
            }
        }
    }

    Variable logits(GradientTape& tape, const Variables& weights, const PackedBatch& batch) const override {
        const auto linear = [&](const std::string& name, Variable x) {
            return tape.linear(x, weights(name + ".weight"), weights(name + ".bias"), stored);
        };
        const auto norm = [&](const std::string& name, Variable x) {
            return tape.layerNorm(x, weights(name + ".norm.weight"), weights(name + ".norm.bias"));
        };
        const auto embed = [&](const char* table, const TokenRows& rows) {
            const Variable x = tape.pickRows(weights(table), rows.ids, embeddingScale());
            return settings_.positions ? tape.add(x, tape.constant(sinusoids_(rows.positions, Eigen::all)))
                                       : x;
        };
        const auto attention = [&](const std::string& name, Variable x, const TokenRows& queries,
                                   Variable memory, const TokenRows& keys, bool causal) {
            // One by one, since the tape's order decides that of its sums.
            const Variable Q = linear(name + ".query", x);
            const Variable K = linear(name + ".key", memory);
            const Variable V = linear(name + ".value", memory);
            const Variable heads = tape.attend(
                {Q}, {K}, {V}, {settings_.heads, settings_.width, queries.starts, keys.starts, causal});
            return norm(name, tape.add(x, linear(name + ".output", heads)));
        };
        const auto feedForward = [&](const std::string& name, Variable x) {
            if (settings_.feedForward) {
                const Variable wide = tape.activate(linear(name + ".widen", x), Nonlinearity::Relu);
                x = tape.add(x, linear(name + ".narrow", wide));
            }
            return norm(name, x);
        };

        Variable memory = embed(sourceWords, batch.source);
        for (int layer = 0; layer < settings_.layers; ++layer) {
            const std::string block = blockName(false, layer);
            memory = attention(block + "self_attention", memory, batch.source, memory, batch.source, false);
            memory = feedForward(block + "feed_forward", memory);
        }
        Variable x = embed(targetWords, batch.input);
        for (int layer = 0; layer < settings_.layers; ++layer) {
            const std::string block = blockName(true, layer);
            x = attention(block + "self_attention", x, batch.input, x, batch.input, settings_.mask);
            x = attention(block + "cross_attention", x, batch.input, memory, batch.source, false);
            x = feedForward(block + "feed_forward", x);
        }
        return tape.linear(tape.pickRows(x, batch.scoredRows), weights(targetWords), weights(outputBias),
                           stored);
    }

private:
    static constexpr auto stored = GradientTape::Stored::OutputsFirst;
    static constexpr const char* sourceWords = "source_embedding.weight";
    static constexpr const char* targetWords = "target_embedding.weight";
    static constexpr const char* outputBias = "output_bias";

    static std::string blockName(bool decodes, int layer) {
        return (decodes ? "decoder." : "encoder.") + std::to_string(layer) + ".";
    }

    float embeddingScale() const { return std::sqrt(static_cast<float>(settings_.width)); }

    TransformerLayers layersOf(const Tensors& tensors, ModelInfo& info) const override {
        info.encoderLayers = settings_.layers;
        info.positions = settings_.positions ? PositionScheme::Sinusoidal : PositionScheme::None;

        const auto linear = [&](const std::string& name) {
            return Linear{tensors(name + ".weight").transposed(), tensors(name + ".bias")};
        };
        const auto norm = [&](const std::string& name) {
            return Norm{tensors(name + ".norm.weight"), tensors(name + ".norm.bias")};
        };
        const auto attention = [&](const std::string& name) {
            return AttentionLayer{linear(name + ".query"), linear(name + ".key"), linear(name + ".value"),
                                  linear(name + ".output"), norm(name)};
        };
        const auto stackOf = [&](const char* table, bool decodes) {
            Stack stack{.embedding = tensors(table),
                        .positions = settings_.positions ? Tensor("", sinusoids_) : Tensor()};
            for (int layer = 0; layer < settings_.layers; ++layer) {
                const std::string block = blockName(decodes, layer);
                stack.blocks.push_back({.self = attention(block + "self_attention"),
                                        .feedForward = {.widen = linear(block + "feed_forward.widen"),
                                                        .narrow = linear(block + "feed_forward.narrow"),
                                                        .norm = norm(block + "feed_forward")}});
                if (decodes)
                    stack.blocks.back().cross = attention(block + "cross_attention");
            }
            return stack;
        };
        return {.encoder = stackOf(sourceWords, false),
                .decoder = stackOf(targetWords, true),
                .embeddingScale = embeddingScale(),
                .output = Linear{tensors(targetWords).transposed(), tensors(outputBias)}};
    }

    Matrix sinusoids_;
};

} // namespace

std::shared_ptr<const Learner> translatorLearner(const Dataset& data, const TrainingSettings& settings) {
    return std::make_shared<TranslatorLearner>(data, settings);
}

} // namespace attnlab
