// MPNet: RoBERTa's learned positions, and T5's bias for each offset as well.

#include "core/families/families.h"

#include <algorithm>

namespace attnlab {
namespace {

// transformers uses these, whatever the config says.
constexpr int mpNetPadding = 1;
constexpr int mpNetBuckets = 32;
constexpr int mpNetMaxDistance = 128;

Block readMpNetBlock(ModelWeights& weights, const std::string& name, const ModelInfo& info, double epsilon) {
    const int d = info.width;
    const auto square = [&](const char* part) {
        return weights.linear(name + "attention.attn." + part, d, d);
    };
    return {.self = {square("q"), square("k"), square("v"), square("o"),
                     weights.layerNorm(name + "attention.LayerNorm", d, epsilon)},
            .feedForward = {.widen = weights.linear(name + "intermediate.dense", d, info.hidden),
                            .narrow = weights.linear(name + "output.dense", info.hidden, d),
                            .norm = weights.layerNorm(name + "output.LayerNorm", d, epsilon)}};
}

/// A checkpoint for sentence embeddings has none.
void readMpNetWordHead(ModelWeights& weights, bool tied, TransformerLayers& layers) {
    const std::optional<std::string> root = weights.findPrefix("lm_head.dense.weight");
    const Tensor& embedding = layers.encoder.embedding;
    if (root)
        layers.output = weights.outputLayer("lm_head.decoder", embedding, tied);
    if (!layers.output)
        return;
    const std::string name = *root + "lm_head.";
    const int d = embedding.columns();
    layers.output->bias = weights.vector(
        name + (weights.has(name + "decoder.bias") ? "decoder.bias" : "bias"), embedding.rows());
    layers.transform = {weights.linear(name + "dense", d, d), Nonlinearity::Gelu,
                        weights.layerNorm(name + "layer_norm", d, layers.encoder.inputNorm->epsilon)};
}

} // namespace

Blueprint readMpNet(const ModelConfig& config, ModelWeights& weights) {
    const int d = config.size("hidden_size", 768);
    const int positions = config.size("max_position_embeddings", 512);
    const ModelInfo info{.width = d,
                         .hidden = config.size("intermediate_size", 3072),
                         .heads = config.size("num_attention_heads", 12),
                         .maxTokens = std::max(positions - mpNetPadding - 1, 0),
                         .family = "MPNet",
                         .positions = PositionScheme::Learned,
                         .readsPair = true};
    config.requireDivides("num_attention_heads", info.heads, d);
    config.allowOnly("relative_attention_num_buckets", mpNetBuckets);
    const double epsilon = config.number("layer_norm_eps", 1e-12);
    const bool tied = config.flag("tie_word_embeddings", true);

    const std::string root = weights.prefix("embeddings.position_embeddings.weight");
    const Tensor bias =
        weights.copiedMatrix(root + "encoder.relative_attention_bias.weight", mpNetBuckets, info.heads);
    TransformerLayers layers{
        .encoder = {.embedding =
                        weights.embedding(root + "embeddings.word_embeddings.weight", "lm_head.decoder", tied,
                                          config.size("vocab_size", 30527), d),
                    .positions = weights.matrix(root + "embeddings.position_embeddings.weight", positions, d),
                    .inputNorm = weights.layerNorm(root + "embeddings.LayerNorm", d, epsilon),
                    .offsetBias = OffsetBias{bias, mpNetMaxDistance}},
        .activation = config.nonlinearity("hidden_act", config.text("hidden_act", "gelu")),
        .positionsAfter = mpNetPadding};
    for (int layer = 0; layer < config.size("num_hidden_layers", 12); ++layer)
        layers.encoder.blocks.push_back(
            readMpNetBlock(weights, root + "encoder.layer." + std::to_string(layer) + ".", info, epsilon));
    readMpNetWordHead(weights, tied, layers);
    return {info, layers};
}

} // namespace attnlab
