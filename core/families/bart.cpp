// Marian, which is the 2017 paper's Transformer, and BART, which learns its positions and norms its input.

#include "core/families/families.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

struct BartReader {
    const ModelConfig& config;
    ModelWeights& weights;
    int d = config.size(config.either("hidden_size", "d_model"), 1024);
    int length = config.size("max_position_embeddings", 1024);
    bool tied = config.flag("tie_word_embeddings", true);
    std::string root = weights.prefix("encoder.layers.0.fc1.weight");

    Norm norm(const std::string& name) const { return weights.layerNorm(name, d, 1e-5); }
    int hidden(const std::string& side) const { return config.size((side + "_ffn_dim").c_str(), 4096); }
    std::string positionsName(const std::string& side) const {
        return root + side + ".embed_positions.weight";
    }

    AttentionLayer attention(const std::string& name) const {
        const auto square = [&](const char* part) { return weights.linear(name + part, d, d); };
        return {square(".q_proj"), square(".k_proj"), square(".v_proj"), square(".out_proj"),
                norm(name + "_layer_norm")};
    }

    std::vector<Block> blocks(const std::string& side, const char* depthKey) const {
        std::vector<Block> blocks;
        for (int layer = 0; layer < config.size(depthKey, 12); ++layer) {
            const std::string name = root + side + ".layers." + std::to_string(layer) + ".";
            blocks.push_back(
                {attention(name + "self_attn"),
                 side == "decoder" ? std::optional(attention(name + "encoder_attn")) : std::nullopt,
                 {.widen = weights.linear(name + "fc1", d, hidden(side)),
                  .narrow = weights.linear(name + "fc2", hidden(side), d),
                  .norm = norm(name + "final_layer_norm")}});
        }
        return blocks;
    }

    /// All but the positions. A decoder that can't write has no input to show, so it is left out.
    Blueprint blueprint(const char* family, const Tensor& source, const Tensor& target) const {
        const char* headsKey = config.either("num_attention_heads", "encoder_attention_heads");
        const ModelInfo info{.width = d,
                             .hidden = std::max(hidden("encoder"), hidden("decoder")),
                             .heads = config.size(headsKey, 16),
                             .maxTokens = length,
                             .family = family,
                             .positions = PositionScheme::Learned};
        config.requireDivides(headsKey, info.heads, d);
        if (config.size("decoder_attention_heads", 16) != info.heads)
            config.refuse("decoder_attention_heads");

        TransformerLayers layers{
            .encoder = {.embedding = source,
                        .blocks = blocks("encoder", config.either("num_hidden_layers", "encoder_layers"))},
            .activation =
                config.nonlinearity("activation_function", config.text("activation_function", "gelu")),
            .embeddingScale = config.flag("scale_embedding", false) ? std::sqrt(static_cast<float>(d)) : 1,
            .output = weights.outputLayer("lm_head", target, tied)};
        if (layers.output) {
            layers.decoder = {.embedding = target, .blocks = blocks("decoder", "decoder_layers")};
            if (const std::optional<std::string> start = weights.findPrefix("final_logits_bias"))
                layers.output->bias = weights.matrix(*start + "final_logits_bias", 1, target.rows());
        }
        return {info, layers};
    }

    Vocabulary vocabulary(int start, int end) const {
        const std::vector<int> ends = config.ids("eos_token_id");
        return {.start = config.count("decoder_start_token_id").value_or(start),
                .ends = ends.empty() ? std::vector{end} : ends,
                .leastRoom = 128};
    }
};

} // namespace

Blueprint readBart(const ModelConfig& config, ModelWeights& weights) {
    const BartReader read{config, weights};
    const auto table = [&](const char* side) {
        return weights.sharedEmbedding(read.root, side, config.size("vocab_size", 50265), read.d);
    };
    Blueprint blueprint = read.blueprint("BART", table("encoder"), table("decoder"));
    TransformerLayers& layers = blueprint.layers;
    layers.firstPositionRow = 2;
    const auto addInput = [&](Stack& stack, const std::string& side) {
        stack.positions =
            weights.matrix(read.positionsName(side), layers.firstPositionRow + read.length, read.d);
        stack.inputNorm = read.norm(read.root + side + ".layernorm_embedding");
    };
    addInput(layers.encoder, "encoder");
    if (layers.output)
        addInput(layers.decoder, "decoder");
    blueprint.info.readsPair = true;
    blueprint.vocabulary = read.vocabulary(2, 2);
    blueprint.vocabulary.opening = config.count("bos_token_id").value_or(0);
    return blueprint;
}

Blueprint readMarian(const ModelConfig& config, ModelWeights& weights) {
    const BartReader read{config, weights};
    const int words = config.size("vocab_size", 58101);
    Blueprint blueprint =
        config.flag("share_encoder_decoder_embeddings", true)
            ? read.blueprint("Marian", weights.sharedEmbedding(read.root, "encoder", words, read.d),
                             weights.sharedEmbedding(read.root, "decoder", words, read.d))
            : read.blueprint("Marian",
                             weights.matrix(read.root + "encoder.embed_tokens.weight", words, read.d),
                             weights.embedding(read.root + "decoder.embed_tokens.weight", "lm_head",
                                               read.tied, config.size("decoder_vocab_size", words), read.d));
    TransformerLayers& layers = blueprint.layers;
    layers.sinusoids = SinusoidLayout::SinesThenCosines;
    const Matrix waves = sinusoidalPositions(read.length, read.d, 10000, layers.sinusoids).cast<float>();
    // transformers prefers a saved table. One that was rounded or trained is no longer the formula's.
    const auto saved = [&](const char* side) { return weights.departsFrom(read.positionsName(side), waves); };
    const Tensor formula("positions", waves);
    const auto table = [&](const char* side) {
        return saved(side) ? weights.matrix(read.positionsName(side), read.length, read.d) : formula;
    };
    layers.encoder.positions = table("encoder");
    layers.decoder.positions = table("decoder");
    if (!saved("encoder") && !saved("decoder"))
        blueprint.info.positions = PositionScheme::Sinusoidal;
    blueprint.vocabulary = read.vocabulary(58100, 0);
    return blueprint;
}

} // namespace attnlab
