// T5, and T5 1.1 and FLAN-T5, which have a gated feed-forward layer and an output layer of their own.

#include "core/families/families.h"

#include <cmath>

namespace attnlab {
namespace {

struct T5Reader {
    const ModelConfig& config;
    ModelWeights& weights;
    const ModelInfo& info;
    std::string root;
    bool gated;

    Norm norm(const std::string& name) const {
        return weights.rmsNorm(name, info.width, config.number("layer_norm_epsilon", 1e-6));
    }

    AttentionLayer attention(const std::string& sublayer, const std::string& name) const {
        const int joined = info.heads * info.headWidth;
        const auto in = [&](const char* part) {
            return weights.linear(sublayer + name + part, info.width, joined, false);
        };
        return {in(".q"), in(".k"), in(".v"),
                weights.linear(sublayer + name + ".o", joined, info.width, false),
                norm(sublayer + "layer_norm")};
    }

    FeedForwardLayer feedForward(const std::string& sublayer) const {
        const std::string name = sublayer + "DenseReluDense.";
        const auto in = [&](const char* part) {
            return weights.linear(name + part, info.width, info.hidden, false);
        };
        return {in(gated ? "wi_1" : "wi"), gated ? std::optional(in("wi_0")) : std::nullopt,
                weights.linear(name + "wo", info.hidden, info.width, false), norm(sublayer + "layer_norm")};
    }

    /// The first block holds the table that all of them use.
    OffsetBias offsetBias(const std::string& stack) const {
        const int buckets = config.size("relative_attention_num_buckets", 32);
        const int maxDistance = config.size("relative_attention_max_distance", 128);
        if (buckets < 4 || maxDistance <= buckets / 2)
            config.refuse(config.has("relative_attention_max_distance") && buckets >= 4
                              ? "relative_attention_max_distance"
                              : "relative_attention_num_buckets");
        const std::string name = stack + "block.0.layer.0.SelfAttention.relative_attention_bias.weight";
        return {weights.copiedMatrix(name, buckets, info.heads), maxDistance};
    }

    Stack stack(const std::string& side, int layers) const {
        const std::string name = root + side + ".";
        Stack stack{.embedding =
                        weights.sharedEmbedding(root, side, config.size("vocab_size", 32128), info.width),
                    .offsetBias = offsetBias(name),
                    .finalNorm = norm(name + "final_layer_norm")};
        for (int layer = 0; layer < layers; ++layer) {
            const std::string block = name + "block." + std::to_string(layer) + ".layer.";
            const bool crosses = side == "decoder";
            stack.blocks.push_back(
                {attention(block + "0.", "SelfAttention"),
                 crosses ? std::optional(attention(block + "1.", "EncDecAttention")) : std::nullopt,
                 feedForward(block + (crosses ? "2." : "1."))});
        }
        return stack;
    }
};

Nonlinearity t5Activation(const ModelConfig& config, const std::string& feedForward) {
    if (config.has("dense_act_fn"))
        return config.nonlinearity("dense_act_fn", config.text("dense_act_fn"));
    return config.nonlinearity("feed_forward_proj", feedForward == "gated-gelu"
                                                        ? "gelu_new"
                                                        : feedForward.substr(feedForward.find('-') + 1));
}

} // namespace

Blueprint readT5(const ModelConfig& config, ModelWeights& weights) {
    const ModelInfo info{.width = config.size(config.either("hidden_size", "d_model"), 512),
                         .hidden = config.size("d_ff", 2048),
                         .heads = config.size(config.either("num_attention_heads", "num_heads"), 8, maxHeads),
                         .maxTokens = config.size("n_positions", 512),
                         .family = "T5",
                         .positions = PositionScheme::Bias,
                         .headWidth = config.size(config.either("head_dim", "d_kv"), 64, maxHeadWidth),
                         .preNorm = true};
    const std::string feedForward = config.text("feed_forward_proj", "relu");
    const T5Reader read{config, weights, info, weights.prefix("encoder.final_layer_norm.weight"),
                        config.flag("is_gated_act", feedForward.starts_with("gated-"))};
    const int depth = config.size("num_layers", 6);
    TransformerLayers layers{.encoder = read.stack("encoder", config.size("num_hidden_layers", depth)),
                             .activation = t5Activation(config, feedForward),
                             .scalesScores = false};

    // A decoder that can't write has no input to show, so such a checkpoint opens as its encoder.
    const bool tied = config.flag("tie_word_embeddings", true);
    if (weights.has(read.root + "decoder.final_layer_norm.weight"))
        layers.output = weights.outputLayer("lm_head", layers.encoder.embedding, tied);
    if (layers.output)
        layers.decoder = read.stack("decoder", config.size("num_decoder_layers", depth));
    if (config.flag("scale_decoder_outputs", tied))
        layers.outputScale = 1 / std::sqrt(static_cast<float>(info.width));
    const std::vector<int> ends = config.ids("eos_token_id");
    return {info,
            layers,
            {.start = config.count("decoder_start_token_id").value_or(0),
             .ends = ends.empty() ? std::vector{1} : ends,
             .leastRoom = 128}};
}

} // namespace attnlab
