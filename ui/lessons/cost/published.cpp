// Llama 3.1's shape is from Meta's llama-models, and those of Llama 2 and Falcon from their configuration
// classes in transformers and from LitGPT's table of models.

#include "ui/lessons/cost/published.h"

#include "ui/lessons/cost/example.h"

namespace attnlab::lessons::cost {

ModelShape shapeOf(const ModelInfo& model) {
    return {shortNameOf(model),
            model.heads,
            {model.decoderLayers, model.keyHeads, model.headWidth},
            model.maxTokens};
}

ModelShape llama2() {
    return {"Llama 2 7B", 32, {.layers = 32, .keyHeads = 32, .headWidth = 128}, 4096};
}

ModelShape llama3() {
    return {"Llama 3.1 8B", 32, {.layers = 32, .keyHeads = 8, .headWidth = 128}, 131072};
}

std::vector<ModelShape> publishedShapes() {
    return {llama2(), llama3(), {"Falcon 7B", 71, {.layers = 32, .keyHeads = 1, .headWidth = 64}, 2048}};
}

} // namespace attnlab::lessons::cost
