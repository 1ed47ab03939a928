#include "core/families/families.h"

namespace attnlab {
namespace {

Block readGpt2Block(ModelWeights& weights, const std::string& name, const ModelInfo& info, double epsilon) {
    // GPT-2 stores its matrices as inputs × outputs, and Q, K and V as one.
    const auto layer = [&](const char* part, int inputs, int outputs) {
        return Linear{weights.matrix(name + part + ".weight", inputs, outputs),
                      weights.vector(name + part + ".bias", outputs)};
    };
    const int d = info.width;
    const Linear all = layer("attn.c_attn", d, 3 * d);
    const auto third = [&](int i) {
        return Linear{all.weight.middleColumns(i * d, d), all.bias.middleColumns(i * d, d)};
    };
    return {.self = {third(0), third(1), third(2), layer("attn.c_proj", d, d),
                     weights.layerNorm(name + "ln_1", d, epsilon)},
            .feedForward = {.widen = layer("mlp.c_fc", d, info.hidden),
                            .narrow = layer("mlp.c_proj", info.hidden, d),
                            .norm = weights.layerNorm(name + "ln_2", d, epsilon)}};
}

} // namespace

Blueprint readGpt2(const ModelConfig& config, ModelWeights& weights) {
    const int d = config.size(config.either("hidden_size", "n_embd"), 768);
    const char* headsKey = config.either("num_attention_heads", "n_head");
    const ModelInfo info{.width = d,
                         .hidden = config.size("n_inner", 4 * d),
                         .heads = config.size(headsKey, 12),
                         .maxTokens =
                             config.size(config.either("max_position_embeddings", "n_positions"), 1024),
                         .family = "GPT-2",
                         .positions = PositionScheme::Learned,
                         .preNorm = true};
    config.requireDivides(headsKey, info.heads, d);
    const double epsilon = config.number("layer_norm_epsilon", 1e-5);

    const std::string root = weights.prefix("wpe.weight");
    const bool tied = config.flag("tie_word_embeddings", true);
    Stack decoder{.embedding = weights.embedding(root + "wte.weight", "lm_head", tied,
                                                 config.size("vocab_size", 50257), d),
                  .positions = weights.matrix(root + "wpe.weight", info.maxTokens, d),
                  .finalNorm = weights.layerNorm(root + "ln_f", d, epsilon)};
    for (int layer = 0; layer < config.size(config.either("num_hidden_layers", "n_layer"), 12); ++layer)
        decoder.blocks.push_back(
            readGpt2Block(weights, root + "h." + std::to_string(layer) + ".", info, epsilon));

    return {info,
            {.decoder = decoder,
             .activation =
                 config.nonlinearity("activation_function", config.text("activation_function", "gelu_new")),
             .scalesScores = config.flag("scale_attn_weights", true),
             .output = weights.outputLayer("lm_head", decoder.embedding, tied)}};
}

} // namespace attnlab
