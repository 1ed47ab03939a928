#pragma once

// A family maps a checkpoint's config and tensor names to the one Transformer, and computes nothing.

#include "core/families/config.h"
#include "core/families/weights.h"
#include "core/model/transformer.h"

namespace attnlab {

/// `info` needs its family, sizes, positions and preNorm, and `vocabulary` its token ids.
/// loadModel() works out the rest.
struct Blueprint {
    ModelInfo info;
    TransformerLayers layers;
    Vocabulary vocabulary;
};

Blueprint readBert(const ModelConfig& config, ModelWeights& weights);
Blueprint readRoberta(const ModelConfig& config, ModelWeights& weights);
Blueprint readDistilBert(const ModelConfig& config, ModelWeights& weights);
Blueprint readGpt2(const ModelConfig& config, ModelWeights& weights);
Blueprint readLlama(const ModelConfig& config, ModelWeights& weights);
Blueprint readQwen2(const ModelConfig& config, ModelWeights& weights);
Blueprint readT5(const ModelConfig& config, ModelWeights& weights);

/// The models that training/ makes.
ModelPtr loadBundled(const std::filesystem::path& folder, const std::string& name, const ModelConfig& config);

} // namespace attnlab
