#pragma once

// The tokenizers of trained models, as Hugging Face's tokenizer.json describes them.

#include "core/error.h"
#include "core/text/tokenizer.h"

#include <memory>

namespace attnlab {

constexpr int mostLearnedTokens = 2048;

struct LearnedTokenizer {
    enum : int { start, end, padding };

    std::shared_ptr<const Tokenizer> tokenizer;
    std::string json;
};

/// Byte-level BPE, which can spell any text. A model's input begins with the start token, or for a translator
/// closes with the end token.
LearnedTokenizer learnTokenizer(std::span<const std::string_view> texts, bool translates,
                                const StopRequested& stop = {});

/// For a toy task's: one token a character, and then the end token and the unknown token.
std::string symbolTokenizerJson(const Tokenizer& symbols);

/// The tokenizer_config.json that goes with either.
std::string tokenizerConfigJson(std::string_view tokenizerJson, int maxTokens);

} // namespace attnlab
