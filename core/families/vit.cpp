// ViT, and DINOv2, which adds a learned gain to each sublayer's output.

#include "core/families/vit.h"

namespace attnlab {
namespace {

struct VitDefaults {
    const char* family;
    int patch;
    double epsilon;
};

using VitBlockReader = std::function<void(const std::string& name, const ModelInfo&, double epsilon, Block&)>;

GridShape learnedPatchGrid(const ModelConfig& config, int patch) {
    constexpr int mostPatchesAcross = 256;
    const std::vector<int> sides = config.has("image_size") ? config.ids("image_size") : std::vector{224};
    if (sides.empty() || sides.size() > 2 || std::ranges::min(sides) < patch ||
        std::ranges::max(sides) / patch > mostPatchesAcross)
        config.refuse("image_size");
    return {sides.front() / patch, sides.back() / patch};
}

Blueprint readVitLike(const ModelConfig& config, ModelWeights& weights, const VitDefaults& defaults,
                      int hidden, const VitBlockReader& completeBlock) {
    const int d = config.size("hidden_size", 768);
    const int heads = config.size("num_attention_heads", 12, maxHeads);
    config.requireDivides("num_attention_heads", heads, d);
    const int patch = config.size("patch_size", defaults.patch, 256);
    const int channels = config.size("num_channels", 3, 3);
    if (channels == 2)
        config.refuse("num_channels");
    const ModelInfo info{.width = d,
                         .hidden = hidden,
                         .heads = heads,
                         .maxTokens = maxConfigSize,
                         .family = defaults.family,
                         .positions = PositionScheme::Learned,
                         .headWidth =
                             config.has("head_dim") ? config.size("head_dim", {}, maxHeadWidth) : d / heads,
                         .preNorm = true,
                         .picture = PictureInput{.patch = patch, .channels = channels}};
    const double epsilon = config.number("layer_norm_eps", defaults.epsilon);

    const std::string root = weights.prefix("embeddings.cls_token");
    const std::string projection = root + "embeddings.patch_embeddings.projection";
    const GridShape learned = learnedPatchGrid(config, patch);
    const PatchEmbedding patches{
        {weights.flattened(projection + ".weight", {d, channels, patch, patch}, d).transposed(),
         weights.vector(projection + ".bias", d)},
        weights.flattened(root + "embeddings.cls_token", {1, 1, d}, 1),
        weights.flattened(root + "embeddings.position_embeddings", {1, 1 + learned.rows * learned.columns, d},
                          1 + learned.rows * learned.columns),
        learned};
    TransformerLayers layers{.encoder = {.embedding = patches.projection.weight,
                                         .positions = patches.positions,
                                         .finalNorm = weights.layerNorm(root + "layernorm", d, epsilon)},
                             .activation =
                                 config.nonlinearity("hidden_act", config.text("hidden_act", "gelu"))};
    layers.patches = patches;

    const int inner = heads * info.headWidth;
    for (int layer = 0, depth = config.size("num_hidden_layers", 12); layer < depth; ++layer) {
        const std::string name = root + "encoder.layer." + std::to_string(layer) + ".";
        const auto part = [&](const char* role) {
            return weights.linear(name + "attention.attention." + role, d, inner,
                                  config.flag("qkv_bias", true));
        };
        Block block{.self = {part("query"), part("key"), part("value"),
                             weights.linear(name + "attention.output.dense", inner, d)}};
        completeBlock(name, info, epsilon, block);
        layers.encoder.blocks.push_back(block);
    }
    return {info, layers};
}

/// The gate and the widening are stored as one layer.
FeedForwardLayer readSwiGlu(ModelWeights& weights, const std::string& name, int d, int hidden) {
    const Linear both = weights.linear(name + "weights_in", d, 2 * hidden);
    const auto half = [&](int first) {
        return Linear{both.weight.middleColumns(first, hidden), both.bias.middleColumns(first, hidden)};
    };
    return {
        .widen = half(hidden), .gate = half(0), .narrow = weights.linear(name + "weights_out", hidden, d)};
}

} // namespace

Blueprint readVit(const ModelConfig& config, ModelWeights& weights) {
    return readVitLike(config, weights, {"ViT", 16, 1e-12}, config.size("intermediate_size", 3072),
                       [&](const std::string& name, const ModelInfo& info, double epsilon, Block& block) {
                           const int d = info.width;
                           block.self.norm = weights.layerNorm(name + "layernorm_before", d, epsilon);
                           block.feedForward = {
                               .widen = weights.linear(name + "intermediate.dense", d, info.hidden),
                               .narrow = weights.linear(name + "output.dense", info.hidden, d),
                               .norm = weights.layerNorm(name + "layernorm_after", d, epsilon)};
                       });
}

Blueprint readDinov2(const ModelConfig& config, ModelWeights& weights) {
    const int d = config.size("hidden_size", 768);
    const double wide = d * config.number("mlp_ratio", 4);
    if (wide < 2 || wide > maxConfigSize)
        config.refuse("mlp_ratio");
    const bool gated = config.flag("use_swiglu_ffn", false);
    const int hidden = gated ? (static_cast<int>(wide) * 2 / 3 + 7) / 8 * 8 : static_cast<int>(wide);
    Blueprint blueprint =
        readVitLike(config, weights, {"DINOv2", 14, 1e-6}, hidden,
                    [&](const std::string& name, const ModelInfo&, double epsilon, Block& block) {
                        block.self.norm = weights.layerNorm(name + "norm1", d, epsilon);
                        block.self.output.gain = weights.vector(name + "layer_scale1.lambda1", d);
                        block.feedForward =
                            gated ? readSwiGlu(weights, name + "mlp.", d, hidden)
                                  : FeedForwardLayer{.widen = weights.linear(name + "mlp.fc1", d, hidden),
                                                     .narrow = weights.linear(name + "mlp.fc2", hidden, d)};
                        block.feedForward.norm = weights.layerNorm(name + "norm2", d, epsilon);
                        block.feedForward.narrow.gain = weights.vector(name + "layer_scale2.lambda1", d);
                    });
    if (gated)
        blueprint.layers.activation = Nonlinearity::Silu;
    return blueprint;
}

} // namespace attnlab
