// Qwen3: Llama with a norm on each head's query and key.

#include "core/families/llama.h"

namespace attnlab {

Blueprint readQwen3(const ModelConfig& config, ModelWeights& weights) {
    const Json defaults{{"head_dim", 128}, {"num_key_value_heads", 32}, {"max_position_embeddings", 32768}};
    const bool biased = config.flag("attention_bias", false);
    return readLlamaLike(
        config.withDefaults(defaults), weights,
        {.family = "Qwen3", .queryKeyValueBias = biased, .outputBias = biased, .headNorms = true});
}

} // namespace attnlab
