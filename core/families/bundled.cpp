#include "core/families/families.h"
#include "core/math/positions.h"
#include "core/model/recurrent_network.h"
#include "core/text/bundled_tokenizer.h"

#include <cmath>

namespace attnlab {
namespace {

/// No weight has this size, so nothing else would bound the table of positions.
constexpr int mostBundledTokens = 2048;

Gru readGru(ModelWeights& weights, const std::string& name, const ModelInfo& info) {
    const auto side = [&](const std::string& suffix, int inputs) {
        return Linear{weights.matrix(name + ".weight_" + suffix, 3 * info.hidden, inputs).transposed(),
                      weights.vector(name + ".bias_" + suffix, 3 * info.hidden)};
    };
    return {side("ih_l0", info.width), side("hh_l0", info.hidden)};
}

AttentionLayer readBundledAttention(ModelWeights& weights, const std::string& name, int d) {
    return {weights.linear(name + ".query", d, d), weights.linear(name + ".key", d, d),
            weights.linear(name + ".value", d, d), weights.linear(name + ".output", d, d),
            weights.layerNorm(name + ".norm", d, 1e-5)};
}

std::vector<Block> readBundledBlocks(ModelWeights& weights, const std::string& stack, const ModelInfo& info) {
    const int d = info.width;
    std::vector<Block> blocks;
    for (int layer = 0; layer < info.encoderLayers; ++layer) {
        const std::string name = stack + "." + std::to_string(layer);
        Block block{.self = readBundledAttention(weights, name + ".self_attention", d),
                    .feedForward = {.widen = weights.linear(name + ".feed_forward.widen", d, info.hidden),
                                    .narrow = weights.linear(name + ".feed_forward.narrow", info.hidden, d),
                                    .norm = weights.layerNorm(name + ".feed_forward.norm", d, 1e-5)}};
        if (stack == "decoder")
            block.cross = readBundledAttention(weights, name + ".cross_attention", d);
        blocks.push_back(block);
    }
    return blocks;
}

ModelInfo readBundledInfo(const std::string& name, const ModelConfig& config) {
    ModelInfo info{.name = name,
                   .sourceLanguage = config.text("source_language"),
                   .targetLanguage = config.text("target_language"),
                   .width = config.size("width", {}, maxHeadWidth),
                   .hidden = config.size("hidden"),
                   .maxTokens = config.size("max_tokens", {}, mostBundledTokens)};
    info.encoderLayers = info.decoderLayers = config.size("layers");
    const std::string architecture = config.text("architecture");
    if (architecture == "transformer") {
        info.heads = info.keyHeads = config.size("heads", {}, maxHeads);
        config.requireDivides("heads", info.heads, info.width);
        info.headWidth = info.width / info.heads;
        info.positions = PositionScheme::Sinusoidal;
        return info;
    }
    config.allowOnly("layers", 1);
    if (architecture == "attention") {
        info.architecture = Architecture::Attention;
        info.heads = info.keyHeads = 1;
        info.headWidth = info.hidden;
    } else {
        config.allowOnly("architecture", "seq2seq");
        info.architecture = Architecture::Seq2seq;
    }
    return info;
}

} // namespace

ModelPtr loadBundled(const std::filesystem::path& folder, const std::string& name,
                     const ModelConfig& config) {
    using Bundled = BundledTokenizer;
    ModelInfo info = readBundledInfo(name, config);
    const Vocabulary vocabulary{
        .source = std::make_shared<Bundled>(folder / "source.vocab", info.sourceLanguage,
                                            config.size("source_vocabulary")),
        .target = std::make_shared<Bundled>(folder / "target.vocab", info.targetLanguage,
                                            config.size("target_vocabulary")),
        .start = Bundled::start,
        .ends = {Bundled::end},
        .neverWritten = {Bundled::padding, Bundled::start, Bundled::unknown}};

    ModelWeights weights(folder, Holding::Copied);
    const Tensor source = weights.matrix("source_embedding.weight", vocabulary.source->size(), info.width);
    const Tensor target = weights.matrix("target_embedding.weight", vocabulary.target->size(), info.width);
    const Linear output{target.transposed(), weights.vector("output_bias", target.rows())};
    const auto checkedInfo = [&] {
        weights.requireFinite();
        info.parameters = weights.parameters();
        return info;
    };

    if (info.architecture == Architecture::Transformer) {
        const Tensor sinusoids("", sinusoidalPositions(info.maxTokens, info.width).cast<float>());
        const TransformerLayers layers{.encoder = {.embedding = source,
                                                   .positions = sinusoids,
                                                   .blocks = readBundledBlocks(weights, "encoder", info)},
                                       .decoder = {.embedding = target,
                                                   .positions = sinusoids,
                                                   .blocks = readBundledBlocks(weights, "decoder", info)},
                                       .embeddingScale = std::sqrt(static_cast<float>(info.width)),
                                       .output = output};
        return std::make_shared<Transformer>(checkedInfo(), vocabulary, layers);
    }
    const bool attends = info.architecture == Architecture::Attention;
    const RecurrentLayers layers{
        source,
        target,
        readGru(weights, "encoder", info),
        readGru(weights, "decoder", info),
        attends ? std::optional(weights.linear("score", info.hidden, info.hidden, false)) : std::nullopt,
        weights.linear("combine", (attends ? 2 : 1) * info.hidden, info.width),
        output};
    return std::make_shared<RecurrentNetwork>(checkedInfo(), vocabulary, layers);
}

} // namespace attnlab
