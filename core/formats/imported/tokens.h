#pragma once

#include "core/text/tokenizer.h"

namespace attnlab {

/// A file's labels as tokens. A tokenizer's raw pieces (Ġthe, ▁the) read as they do in a model's own run.
std::vector<Token> tokensOfLabels(const std::vector<std::string>& labels);

} // namespace attnlab
