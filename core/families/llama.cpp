// Llama and the models built like it: SmolLM2, TinyLlama, Qwen2.

#include "core/families/families.h"
#include "core/math/positions.h"

#include <algorithm>
#include <numbers>

namespace attnlab {
namespace {

struct LlamaBiases {
    bool queryKeyValue = false;
    bool output = false;
    bool feedForward = false;
};

/// Llama 3 slows its slow pairs down, leaves the fast ones, and blends between them.
double llama3Speed(const ModelConfig& config, const ModelConfig& scaling, double speed) {
    const char* key = "original_max_position_embeddings";
    const int length = config.size(key, scaling.size(key, config.size("max_position_embeddings", 2048)));
    const double turns = speed * length / (2 * std::numbers::pi);
    const double low = scaling.number("low_freq_factor");
    const double kept = std::clamp((turns - low) / (scaling.number("high_freq_factor") - low), 0.0, 1.0);
    return speed * (kept + (1 - kept) / scaling.number("factor"));
}

std::vector<double> readRotarySpeeds(const ModelConfig& config, int headWidth) {
    const char* ropeKey = config.section("rope_scaling").empty() ? "rope_parameters" : "rope_scaling";
    const ModelConfig rope = config.section(ropeKey);
    if (rope.has("full_attention")) // Parameters for each type of layer.
        config.refuse(ropeKey);
    rope.allowOnly("partial_rotary_factor", 1);
    if (headWidth % 2 != 0)
        config.refuse(config.has("head_dim") ? "head_dim" : "hidden_size");
    const char* typeKey = rope.has("rope_type") ? "rope_type" : "type";
    const std::string type = rope.text(typeKey, "default");

    std::vector<double> speeds =
        rotarySpeeds(headWidth, rope.number("rope_theta", config.number("rope_theta", 10000)));
    for (double& speed : speeds) {
        if (type == "linear")
            speed /= rope.number("factor");
        else if (type == "llama3")
            speed = llama3Speed(config, rope, speed);
        else if (type != "default")
            rope.refuse(typeKey);
    }
    return speeds;
}

Block readLlamaBlock(ModelWeights& weights, const std::string& name, const ModelInfo& info,
                     LlamaBiases biases, double epsilon) {
    const int d = info.width;
    const auto in = [&](const char* part, int heads) {
        return weights.linear(name + "self_attn." + part, d, heads * info.headWidth, biases.queryKeyValue);
    };
    return {.self = {in("q_proj", info.heads), in("k_proj", info.keyHeads), in("v_proj", info.keyHeads),
                     weights.linear(name + "self_attn.o_proj", info.heads * info.headWidth, d, biases.output),
                     weights.rmsNorm(name + "input_layernorm", d, epsilon)},
            .feedForward = {weights.linear(name + "mlp.up_proj", d, info.hidden, biases.feedForward),
                            weights.linear(name + "mlp.gate_proj", d, info.hidden, biases.feedForward),
                            weights.linear(name + "mlp.down_proj", info.hidden, d, biases.feedForward),
                            weights.rmsNorm(name + "post_attention_layernorm", d, epsilon)}};
}

Blueprint readLlamaLike(const ModelConfig& config, ModelWeights& weights, const char* family,
                        LlamaBiases biases) {
    const int d = config.size("hidden_size");
    const int heads = config.size("num_attention_heads", {}, maxHeads);
    if (!config.has("head_dim"))
        config.requireDivides("num_attention_heads", heads, d);
    const ModelInfo info{.width = d,
                         .hidden = config.size("intermediate_size"),
                         .heads = heads,
                         .maxTokens = config.size("max_position_embeddings", 2048),
                         .family = family,
                         .positions = PositionScheme::Rotary,
                         .headWidth = config.size("head_dim", d / heads, maxHeadWidth),
                         .keyHeads = config.size("num_key_value_heads", heads),
                         .preNorm = true};
    config.requireDivides("num_key_value_heads", info.keyHeads, heads);
    const double epsilon = config.number("rms_norm_eps", 1e-6);

    const std::string root = weights.prefix("layers.0.input_layernorm.weight");
    const bool tied = config.flag("tie_word_embeddings", false);
    Stack decoder{.embedding = weights.embedding(root + "embed_tokens.weight", "lm_head", tied,
                                                 config.size("vocab_size"), d),
                  .finalNorm = weights.rmsNorm(root + "norm", d, epsilon)};
    for (int layer = 0; layer < config.size("num_hidden_layers"); ++layer)
        decoder.blocks.push_back(
            readLlamaBlock(weights, root + "layers." + std::to_string(layer) + ".", info, biases, epsilon));

    return {info,
            {.decoder = decoder,
             .activation = config.nonlinearity("hidden_act", config.text("hidden_act", "silu")),
             .rotarySpeeds = readRotarySpeeds(config, info.headWidth),
             .output = weights.outputLayer("lm_head", decoder.embedding, tied)}};
}

} // namespace

Blueprint readLlama(const ModelConfig& config, ModelWeights& weights) {
    const bool attention = config.flag("attention_bias", false);
    return readLlamaLike(config, weights, "Llama", {attention, attention, config.flag("mlp_bias", false)});
}

Blueprint readQwen2(const ModelConfig& config, ModelWeights& weights) {
    return readLlamaLike(config, weights, "Qwen2", {.queryKeyValue = true});
}

} // namespace attnlab
