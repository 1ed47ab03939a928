// Gemma 3: Qwen3 with a norm on both sides of each sublayer, and with most layers kept to a window.

#include "core/families/llama.h"
#include "core/families/rotation.h"

#include <cmath>

namespace attnlab {
namespace {

constexpr const char* gemma3Defaults =
    R"({"vocab_size": 262208, "hidden_size": 2304, "intermediate_size": 9216,
    "num_hidden_layers": 26, "num_attention_heads": 8, "num_key_value_heads": 4, "head_dim": 256,
    "hidden_activation": "gelu_pytorch_tanh", "max_position_embeddings": 131072, "tie_word_embeddings": true,
    "query_pre_attn_scalar": 256, "sliding_window": 4096})";

bool hasGemmaWindow(const ModelConfig& config, int layer) {
    if (!config.has("layer_types"))
        return (layer + 1) % config.size("sliding_window_pattern", 6) != 0;
    const std::vector<std::string> types = config.texts("layer_types");
    if (std::ssize(types) != config.size("num_hidden_layers") ||
        (types[layer] != "sliding_attention" && types[layer] != "full_attention"))
        config.refuse("layer_types");
    return types[layer] == "sliding_attention";
}

/// Layers with a window turn at speeds of their own, and only the others are scaled by rope_scaling.
std::vector<double> gemmaSpeeds(const ModelConfig& config, int headWidth, bool windowed) {
    const ModelConfig byType = config.section("rope_parameters");
    if (windowed)
        return readHeadSpeeds(config, byType.section("sliding_attention"), headWidth,
                              config.number("rope_local_base_freq", 10000));
    const Json plain{{"rope_type", "default"}};
    const Json own = byType.has("full_attention") ? byType.section("full_attention").values() : plain;
    return readHeadSpeeds(config, config.section("rope_scaling").withDefaults(own), headWidth,
                          config.number("rope_theta", 1e6));
}

/// Llama's name for the feed-forward layer's norm is Gemma's for the one after attention.
void addGemmaNorms(Block& block, ModelWeights& weights, const std::string& name) {
    const Norm afterAttention = block.feedForward.norm;
    const auto read = [&](const char* part) {
        return weights.rmsNorm(name + part, afterAttention.gain.columns(), afterAttention.epsilon);
    };
    block.self.outputNorm = afterAttention;
    block.feedForward.norm = read("pre_feedforward_layernorm");
    block.feedForward.outputNorm = read("post_feedforward_layernorm");
    for (Norm* norm : {&block.self.norm, &*block.self.queryNorm, &*block.self.keyNorm,
                       &*block.self.outputNorm, &block.feedForward.norm, &*block.feedForward.outputNorm})
        norm->gainFromOne = true;
}

} // namespace

Blueprint readGemma3(const ModelConfig& given, ModelWeights& weights) {
    const ModelConfig config = given.withDefaults(Json::parse(gemma3Defaults));
    const bool biased = config.flag("attention_bias", false);
    Blueprint blueprint = readLlamaLayers(config, weights,
                                          {.family = "Gemma 3",
                                           .queryKeyValueBias = biased,
                                           .outputBias = biased,
                                           .headNorms = true,
                                           .activationKey = "hidden_activation"});
    TransformerLayers& layers = blueprint.layers;
    layers.embeddingScale = std::sqrt(static_cast<float>(blueprint.info.width));
    layers.scaleWidth = config.size("query_pre_attn_scalar");
    layers.decoder.finalNorm->gainFromOne = true;

    const std::string root = weights.prefix("layers.0.input_layernorm.weight");
    for (int layer = 0; Block & block : layers.decoder.blocks) {
        addGemmaNorms(block, weights, root + "layers." + std::to_string(layer) + ".");
        if (hasGemmaWindow(config, layer))
            block.self.window = config.size("sliding_window");
        block.self.rotarySpeeds =
            gemmaSpeeds(config, blueprint.info.headWidth, block.self.window.has_value());
        ++layer;
    }
    return blueprint;
}

} // namespace attnlab
