#pragma once

#include "core/families/families.h"

namespace attnlab {

/// Adds the head that the config's "architectures" names, if its family is in classifier.cpp's table and the
/// checkpoint has its weights.
void readClassifier(const ModelConfig& config, ModelWeights& weights, Blueprint& blueprint);

} // namespace attnlab
