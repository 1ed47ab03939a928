#pragma once

#include "core/text/tokenizer.h"

#include <filesystem>
#include <memory>

namespace attnlab {

/// The tokenizer of a Hugging Face checkpoint, from tokenizer.json or else from vocab.json with merges.txt,
/// vocab.txt or a SentencePiece model. Throws an Error that names the file, or the option it can't follow.
std::unique_ptr<Tokenizer> loadPretrainedTokenizer(const std::filesystem::path& folder);

/// The same for what a decoder writes, if that has a tokenizer of its own, as Marian's does. Or else null.
std::unique_ptr<Tokenizer> loadTargetTokenizer(const std::filesystem::path& folder);

struct TokenizerDescription;
/// One that is in no file yet.
std::unique_ptr<Tokenizer> describedTokenizer(TokenizerDescription description);

} // namespace attnlab
