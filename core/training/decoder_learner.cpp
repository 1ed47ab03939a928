// GPT-2: learned positions, a norm before each sublayer, and the embedding table as the output layer.

#include "core/training/learner.h"

#include <cmath>

namespace attnlab {
namespace {

class DecoderLearner final : public Learner {
public:
    DecoderLearner(const Dataset& data, const TrainingSettings& settings) : Learner(data, settings) {
        const int d = settings.width;
        // Either way, the first guesses are nearly even.
        const float root = std::sqrt(static_cast<float>(d));
        const float spread = data.longEmbeddings ? 0.7F : 0.25F / root;
        const float finalGain = data.longEmbeddings ? 0.55F / root : 1;
        plan({.name = words, .rows = data.vocabulary.target->size(), .columns = d, .spread = spread});
        plan({.name = places,
              .rows = data.maxTokens,
              .columns = d,
              .spread = spread,
              .learned = settings.positions});
        for (int layer = 0; layer < settings.layers; ++layer) {
            const std::string block = blockName(layer);
            planNorm(block + "ln_1");
            planLinear(block + "attn.c_attn", d, 3 * d, stored);
            planLinear(block + "attn.c_proj", d, d, stored);
            planNorm(block + "ln_2", settings.feedForward);
            planLinear(block + "mlp.c_fc", d, settings.hidden(), stored, settings.feedForward);
            planLinear(block + "mlp.c_proj", settings.hidden(), d, stored, settings.feedForward);
        }
        // The output layer is the embedding table, so a token's own long embedding would predict that token.
        // The last heads would learn to cancel it, and never become induction heads. Signs that alternate
        // cancel it from the start.
        plan({.name = std::string(finalNorm) + ".weight",
              .columns = d,
              .mean = finalGain,
              .alternates = data.longEmbeddings,
              .isVector = true});
        plan({.name = std::string(finalNorm) + ".bias", .columns = d, .isVector = true});
    }

    Variable logits(GradientTape& tape, const Variables& weights, const PackedBatch& batch) const override {
        const auto linear = [&](const std::string& name, Variable x) {
            return tape.linear(x, weights(name + ".weight"), weights(name + ".bias"), stored);
        };
        const auto norm = [&](const std::string& name, Variable x) {
            return tape.layerNorm(x, weights(name + ".weight"), weights(name + ".bias"));
        };
        const int d = settings_.width;
        const RowStarts& starts = batch.input.starts;

        Variable x = tape.pickRows(weights(words), batch.input.ids);
        if (settings_.positions)
            x = tape.add(x, tape.pickRows(weights(places), batch.input.positions));
        for (int layer = 0; layer < settings_.layers; ++layer) {
            const std::string block = blockName(layer);
            const Variable QKV = linear(block + "attn.c_attn", norm(block + "ln_1", x));
            Variable heads = tape.attend({QKV, 0}, {QKV, d}, {QKV, 2 * d},
                                         {settings_.heads, d, starts, starts, settings_.mask});
            // No token reads another after this, so the rows that predict nothing can go.
            if (layer + 1 == settings_.layers && batch.scoredRows.size() < batch.input.ids.size()) {
                x = tape.pickRows(x, batch.scoredRows);
                heads = tape.pickRows(heads, batch.scoredRows);
            }
            x = tape.add(x, linear(block + "attn.c_proj", heads));
            if (settings_.feedForward) {
                const Variable wide = linear(block + "mlp.c_fc", norm(block + "ln_2", x));
                x = tape.add(x, linear(block + "mlp.c_proj", tape.activate(wide, Nonlinearity::GeluTanh)));
            }
        }
        return tape.linear(norm(finalNorm, x), weights(words), {}, GradientTape::Stored::OutputsFirst);
    }

private:
    static constexpr auto stored = GradientTape::Stored::InputsFirst;
    static constexpr const char* words = "transformer.wte.weight";
    static constexpr const char* places = "transformer.wpe.weight";
    static constexpr const char* finalNorm = "transformer.ln_f";

    static std::string blockName(int layer) { return "transformer.h." + std::to_string(layer) + "."; }

    TransformerLayers layersOf(const Tensors& tensors, ModelInfo& info) const override {
        info.family = "GPT-2";
        info.preNorm = true;
        info.positions = settings_.positions ? PositionScheme::Learned : PositionScheme::None;

        const auto linear = [&](const std::string& name) {
            return Linear{tensors(name + ".weight"), tensors(name + ".bias")};
        };
        const auto norm = [&](const std::string& name) {
            return Norm{tensors(name + ".weight"), tensors(name + ".bias")};
        };
        Stack decoder{.embedding = tensors(words),
                      .positions = settings_.positions ? tensors(places) : Tensor(),
                      .finalNorm = norm(finalNorm)};
        for (int layer = 0; layer < settings_.layers; ++layer) {
            const std::string block = blockName(layer);
            const Linear all = linear(block + "attn.c_attn");
            const auto third = [&, d = settings_.width](int i) {
                return Linear{all.weight.middleColumns(i * d, d), all.bias.middleColumns(i * d, d)};
            };
            decoder.blocks.push_back(
                {.self = {third(0), third(1), third(2), linear(block + "attn.c_proj"), norm(block + "ln_1")},
                 .feedForward = {.widen = linear(block + "mlp.c_fc"),
                                 .narrow = linear(block + "mlp.c_proj"),
                                 .norm = norm(block + "ln_2")}});
        }
        return {.decoder = decoder,
                .activation = Nonlinearity::GeluTanh,
                .output = Linear{decoder.embedding.transposed()}};
    }
};

} // namespace

std::shared_ptr<const Learner> decoderLearner(const Dataset& data, const TrainingSettings& settings) {
    return std::make_shared<DecoderLearner>(data, settings);
}

} // namespace attnlab
