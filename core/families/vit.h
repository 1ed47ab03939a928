#pragma once

#include "core/families/families.h"

namespace attnlab {

Blueprint readVit(const ModelConfig& config, ModelWeights& weights);
Blueprint readDinov2(const ModelConfig& config, ModelWeights& weights);

/// Completes either from the folder's preprocessor_config.json, which stands in place of a tokenizer.
void readPreprocessor(const std::filesystem::path& folder, Blueprint& blueprint);

} // namespace attnlab
