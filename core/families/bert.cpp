// BERT, and RoBERTa and DistilBERT, which are the same encoder under other names.

#include "core/families/families.h"

namespace attnlab {
namespace {

struct BertNames {
    const char *width, *hidden, *layers, *heads, *activation; // In the config.
    const char *block, *query, *key, *value, *output, *attentionNorm, *widen, *narrow, *norm; // In a block.
    const char *transform, *transformNorm, *decoder, *decoderBias; // In the language-model head.
};

constexpr BertNames bertNames{.width = "hidden_size",
                              .hidden = "intermediate_size",
                              .layers = "num_hidden_layers",
                              .heads = "num_attention_heads",
                              .activation = "hidden_act",
                              .block = "encoder.layer.",
                              .query = "attention.self.query",
                              .key = "attention.self.key",
                              .value = "attention.self.value",
                              .output = "attention.output.dense",
                              .attentionNorm = "attention.output.LayerNorm",
                              .widen = "intermediate.dense",
                              .narrow = "output.dense",
                              .norm = "output.LayerNorm",
                              .transform = "cls.predictions.transform.dense",
                              .transformNorm = "cls.predictions.transform.LayerNorm",
                              .decoder = "cls.predictions.decoder",
                              .decoderBias = "cls.predictions.bias"};

constexpr BertNames distilBertNames{.width = "dim",
                                    .hidden = "hidden_dim",
                                    .layers = "n_layers",
                                    .heads = "n_heads",
                                    .activation = "activation",
                                    .block = "transformer.layer.",
                                    .query = "attention.q_lin",
                                    .key = "attention.k_lin",
                                    .value = "attention.v_lin",
                                    .output = "attention.out_lin",
                                    .attentionNorm = "sa_layer_norm",
                                    .widen = "ffn.lin1",
                                    .narrow = "ffn.lin2",
                                    .norm = "output_layer_norm",
                                    .transform = "vocab_transform",
                                    .transformNorm = "vocab_layer_norm",
                                    .decoder = "vocab_projector",
                                    .decoderBias = "vocab_projector.bias"};

Block readBertBlock(ModelWeights& weights, const std::string& name, const BertNames& names,
                    const ModelInfo& info, double epsilon) {
    const int d = info.width;
    return {.self = {weights.linear(name + names.query, d, d), weights.linear(name + names.key, d, d),
                     weights.linear(name + names.value, d, d), weights.linear(name + names.output, d, d),
                     weights.layerNorm(name + names.attentionNorm, d, epsilon)},
            .feedForward = {.widen = weights.linear(name + names.widen, d, info.hidden),
                            .narrow = weights.linear(name + names.narrow, info.hidden, d),
                            .norm = weights.layerNorm(name + names.norm, d, epsilon)}};
}

/// A checkpoint that was fine-tuned for a task has none.
void readMaskedWordHead(const ModelConfig& config, ModelWeights& weights, const BertNames& names,
                        TransformerLayers& layers) {
    const std::optional<std::string> root = weights.findPrefix(std::string(names.transform) + ".weight");
    const Tensor& embedding = layers.encoder.embedding;
    if (root)
        layers.output =
            weights.outputLayer(names.decoder, embedding, config.flag("tie_word_embeddings", true));
    if (!layers.output)
        return;
    const std::string ownBias = *root + names.decoder + ".bias";
    layers.output->bias =
        weights.vector(weights.has(ownBias) ? ownBias : *root + names.decoderBias, embedding.rows());
    const int d = embedding.columns();
    layers.transform = {weights.linear(*root + names.transform, d, d), layers.activation,
                        weights.layerNorm(*root + names.transformNorm, d, layers.encoder.inputNorm->epsilon)};
}

Blueprint readBertLike(const ModelConfig& config, ModelWeights& weights, const char* family,
                       const BertNames& names, bool distilled) {
    const int d = config.size(config.either("hidden_size", names.width), 768);
    const char* headsKey = config.either("num_attention_heads", names.heads);
    const ModelInfo info{.width = d,
                         .hidden = config.size(names.hidden, 3072),
                         .heads = config.size(headsKey, 12),
                         .maxTokens = config.size("max_position_embeddings", 512),
                         .family = family,
                         .positions = PositionScheme::Learned,
                         .readsPair = true};
    config.requireDivides(headsKey, info.heads, d);
    const double epsilon = distilled ? 1e-12 : config.number("layer_norm_eps", 1e-12);

    const std::string root = weights.prefix("embeddings.position_embeddings.weight");
    const auto table = [&](const std::string& name, int rows) {
        return weights.matrix(root + "embeddings." + name + "_embeddings.weight", rows, d);
    };
    TransformerLayers layers{
        .encoder = {.embedding = weights.embedding(root + "embeddings.word_embeddings.weight", names.decoder,
                                                   config.flag("tie_word_embeddings", true),
                                                   config.size("vocab_size", 30522), d),
                    .positions = table("position", info.maxTokens),
                    .segments = distilled ? Tensor() : table("token_type", config.size("type_vocab_size", 2)),
                    .inputNorm = weights.layerNorm(root + "embeddings.LayerNorm", d, epsilon)},
        .activation = config.nonlinearity(names.activation, config.text(names.activation, "gelu"))};
    const int depth = config.size(config.either("num_hidden_layers", names.layers), distilled ? 6 : 12);
    for (int layer = 0; layer < depth; ++layer)
        layers.encoder.blocks.push_back(
            readBertBlock(weights, root + names.block + std::to_string(layer) + ".", names, info, epsilon));
    readMaskedWordHead(config, weights, names, layers);
    return {info, layers};
}

} // namespace

Blueprint readBert(const ModelConfig& config, ModelWeights& weights) {
    return readBertLike(config, weights, "BERT", bertNames, false);
}

Blueprint readDistilBert(const ModelConfig& config, ModelWeights& weights) {
    return readBertLike(config, weights, "DistilBERT", distilBertNames, true);
}

Blueprint readRoberta(const ModelConfig& config, ModelWeights& weights) {
    BertNames names = bertNames;
    names.transform = "lm_head.dense";
    names.transformNorm = "lm_head.layer_norm";
    names.decoder = "lm_head.decoder";
    names.decoderBias = "lm_head.bias";
    Blueprint blueprint = readBertLike(config, weights, "RoBERTa", names, false);
    if (blueprint.layers.transform)
        blueprint.layers.transform->activation = Nonlinearity::Gelu; // Whatever the blocks use.
    const int padding = config.count("pad_token_id").value_or(1);
    blueprint.layers.positionsAfter = padding;
    blueprint.info.maxTokens = std::max(blueprint.info.maxTokens - padding - 1, 0);
    return blueprint;
}

} // namespace attnlab
