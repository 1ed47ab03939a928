// Llama and the models built like it: SmolLM2, TinyLlama, Qwen2.

#include "core/families/llama.h"

#include "core/families/rotation.h"

namespace attnlab {
namespace {

Block readLlamaBlock(ModelWeights& weights, const std::string& name, const ModelInfo& info,
                     const LlamaStyle& style, double epsilon) {
    const int d = info.width;
    const auto in = [&](const char* part, int heads) {
        return weights.linear(name + "self_attn." + part, d, heads * info.headWidth, style.queryKeyValueBias);
    };
    Block block{
        .self = {in("q_proj", info.heads), in("k_proj", info.keyHeads), in("v_proj", info.keyHeads),
                 weights.linear(name + "self_attn.o_proj", info.heads * info.headWidth, d, style.outputBias),
                 weights.rmsNorm(name + "input_layernorm", d, epsilon)},
        .feedForward = {weights.linear(name + "mlp.up_proj", d, info.hidden, style.feedForwardBias),
                        weights.linear(name + "mlp.gate_proj", d, info.hidden, style.feedForwardBias),
                        weights.linear(name + "mlp.down_proj", info.hidden, d, style.feedForwardBias),
                        weights.rmsNorm(name + "post_attention_layernorm", d, epsilon)}};
    if (style.headNorms) {
        block.self.queryNorm = weights.rmsNorm(name + "self_attn.q_norm", info.headWidth, epsilon);
        block.self.keyNorm = weights.rmsNorm(name + "self_attn.k_norm", info.headWidth, epsilon);
    }
    return block;
}

} // namespace

Blueprint readLlamaLayers(const ModelConfig& config, ModelWeights& weights, const LlamaStyle& style) {
    const int d = config.size("hidden_size");
    const int heads = config.size("num_attention_heads", {}, maxHeads);
    if (!config.has("head_dim"))
        config.requireDivides("num_attention_heads", heads, d);
    const ModelInfo info{.width = d,
                         .hidden = config.size("intermediate_size"),
                         .heads = heads,
                         .maxTokens = config.size("max_position_embeddings", 2048),
                         .family = style.family,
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
            readLlamaBlock(weights, root + "layers." + std::to_string(layer) + ".", info, style, epsilon));

    return {info,
            {.decoder = decoder,
             .activation = config.nonlinearity(style.activationKey, config.text(style.activationKey, "silu")),
             .output = weights.outputLayer("lm_head", decoder.embedding, tied)}};
}

Blueprint readLlamaLike(const ModelConfig& config, ModelWeights& weights, const LlamaStyle& style) {
    Blueprint blueprint = readLlamaLayers(config, weights, style);
    const std::vector<double> speeds = readHeadSpeeds(config, rotationIn(config), blueprint.info.headWidth,
                                                      config.number("rope_theta", 10000));
    for (Block& block : blueprint.layers.decoder.blocks)
        block.self.rotarySpeeds = speeds;
    return blueprint;
}

Blueprint readLlama(const ModelConfig& config, ModelWeights& weights) {
    const bool attention = config.flag("attention_bias", false);
    return readLlamaLike(config, weights, {"Llama", attention, attention, config.flag("mlp_bias", false)});
}

Blueprint readQwen2(const ModelConfig& config, ModelWeights& weights) {
    return readLlamaLike(config, weights, {.family = "Qwen2", .queryKeyValueBias = true});
}

} // namespace attnlab
