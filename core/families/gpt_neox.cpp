// GPT-NeoX and Pythia: a part of each head turns, and the two sublayers run side by side.

#include "core/families/families.h"
#include "core/families/rotation.h"

namespace attnlab {
namespace {

std::vector<double> neoXSpeeds(const ModelConfig& config, int headWidth) {
    const ModelConfig rope = rotationIn(config);
    const bool newer = rope.has("partial_rotary_factor");
    const ModelConfig& owner = newer ? rope : config;
    const char* key = newer ? "partial_rotary_factor" : "rotary_pct";
    const double share = owner.number(key, 0.25);
    const int width = share <= 1 ? static_cast<int>(headWidth * share) : 0;
    if (width == 0 || width % 2 != 0)
        owner.refuse(key);
    return readRotarySpeeds(config, rope, width, config.number("rotary_emb_base", 10000));
}

Block readNeoXBlock(const ModelConfig& config, ModelWeights& weights, const std::string& name,
                    const ModelInfo& info) {
    const int d = info.width;
    const bool biased = config.flag("attention_bias", true);
    const double epsilon = config.number("layer_norm_eps", 1e-5);
    // One matrix holds the first head's Q, K and V, then the second's, and so on.
    const Linear all = weights.linear(name + "attention.query_key_value", d, 3 * d, biased);
    const auto third = [&](int i) {
        return Linear{all.weight, all.bias,
                      ColumnRuns{i * info.headWidth, info.headWidth, 3 * info.headWidth}};
    };
    return {.self = {.query = third(0),
                     .key = third(1),
                     .value = third(2),
                     .output = weights.linear(name + "attention.dense", d, d, biased),
                     .norm = weights.layerNorm(name + "input_layernorm", d, epsilon),
                     .rotarySpeeds = neoXSpeeds(config, info.headWidth)},
            .feedForward = {.widen = weights.linear(name + "mlp.dense_h_to_4h", d, info.hidden),
                            .narrow = weights.linear(name + "mlp.dense_4h_to_h", info.hidden, d),
                            .norm = weights.layerNorm(name + "post_attention_layernorm", d, epsilon)}};
}

} // namespace

Blueprint readGptNeoX(const ModelConfig& config, ModelWeights& weights) {
    const int d = config.size("hidden_size", 6144);
    const int heads = config.size("num_attention_heads", 64);
    config.requireDivides("num_attention_heads", heads, d);
    config.allowOnly("head_dim", d / heads);
    const ModelInfo info{.width = d,
                         .hidden = config.size("intermediate_size", 24576),
                         .heads = heads,
                         .maxTokens = config.size("max_position_embeddings", 2048),
                         .family = "GPT-NeoX",
                         .positions = PositionScheme::Rotary,
                         .headWidth = d / heads,
                         .preNorm = true};

    const std::string root = weights.prefix("final_layer_norm.weight");
    const std::string output = weights.findPrefix("lm_head.weight") ? "lm_head" : "embed_out";
    const bool tied = config.flag("tie_word_embeddings", false);
    Stack decoder{
        .embedding =
            weights.embedding(root + "embed_in.weight", output, tied, config.size("vocab_size", 50432), d),
        .finalNorm = weights.layerNorm(root + "final_layer_norm", d, config.number("layer_norm_eps", 1e-5))};
    for (int layer = 0; layer < config.size("num_hidden_layers", 44); ++layer)
        decoder.blocks.push_back(
            readNeoXBlock(config, weights, root + "layers." + std::to_string(layer) + ".", info));

    return {info,
            {.decoder = decoder,
             .activation = config.nonlinearity("hidden_act", config.text("hidden_act", "gelu")),
             .parallel = config.flag("use_parallel_residual", true),
             .output = weights.outputLayer(output, decoder.embedding, tied)}};
}

} // namespace attnlab
