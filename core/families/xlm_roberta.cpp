// XLM-RoBERTa: RoBERTa's layers, with a tokenizer for a hundred languages.

#include "core/families/families.h"

namespace attnlab {

Blueprint readXlmRoberta(const ModelConfig& config, ModelWeights& weights) {
    Blueprint blueprint = readRoberta(config, weights);
    blueprint.info.family = "XLM-RoBERTa";
    return blueprint;
}

} // namespace attnlab
