#pragma once

// A family maps a checkpoint's config and tensor names to the one Transformer, and computes nothing.
// The settings that it honours are listed in settings.cpp.

#include "core/families/config.h"
#include "core/families/weights.h"
#include "core/model/transformer.h"

namespace attnlab {

/// `info` needs its family, sizes, positions and preNorm. loadModel() works out the rest.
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
Blueprint readBart(const ModelConfig& config, ModelWeights& weights);
Blueprint readGemma3(const ModelConfig& config, ModelWeights& weights);
Blueprint readGptNeoX(const ModelConfig& config, ModelWeights& weights);
Blueprint readMarian(const ModelConfig& config, ModelWeights& weights);
Blueprint readMpNet(const ModelConfig& config, ModelWeights& weights);
Blueprint readQwen3(const ModelConfig& config, ModelWeights& weights);
Blueprint readXlmRoberta(const ModelConfig& config, ModelWeights& weights);

/// The start and end tokens and the rules of writing, from generation_config.json or else config.json.
void readGeneration(const ModelConfig& generation, Vocabulary& vocabulary);

/// The models that training/ makes.
ModelPtr loadBundled(const std::filesystem::path& folder, const std::string& name, const ModelConfig& config);

} // namespace attnlab
