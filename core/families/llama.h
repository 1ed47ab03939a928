#pragma once

#include "core/families/families.h"

namespace attnlab {

/// What tells the families that are built like Llama apart.
struct LlamaStyle {
    const char* family = "";
    bool queryKeyValueBias = false;
    bool outputBias = false;
    bool feedForwardBias = false;
    bool headNorms = false; ///< Each head's query and key have an RMS norm.
    const char* activationKey = "hidden_act";
};

/// All but the positions.
Blueprint readLlamaLayers(const ModelConfig& config, ModelWeights& weights, const LlamaStyle& style);
/// With one rotation for every layer.
Blueprint readLlamaLike(const ModelConfig& config, ModelWeights& weights, const LlamaStyle& style);

} // namespace attnlab
