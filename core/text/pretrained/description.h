#pragma once

#include "core/io/json_text.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace attnlab {

constexpr int maxTokenizerSize = 1 << 21;

/// What a tokenizer.json says. Older files are translated into the same terms.
struct TokenizerDescription {
    Json pipeline = Json::object();   ///< All of it but the vocabulary and the merges, which are large.
    std::vector<std::string> pieces;  ///< By id; empty where an id is unused.
    std::vector<double> scores;       ///< Unigram's log probabilities, by id.
    std::vector<std::string> merges;  ///< Left, right, left, right…, in order of rank.
    bool splitsSpecialTokens = false; ///< “[MASK]” in a text is plain text.
    /// Marian's: the SentencePiece model that cuts a text, whose pieces are then looked up in `pieces`.
    std::unique_ptr<TokenizerDescription> cutting;

    void setPiece(std::uint64_t id, std::string piece);
    /// From a line such as "Ġt he".
    void addMerge(std::string_view pair);
};

/// Each throws an Error that names the file.
TokenizerDescription readTokenizerJson(const std::filesystem::path& path);
TokenizerDescription readVocabJson(const std::filesystem::path& path);
TokenizerDescription readSentencePiece(const std::filesystem::path& path);
/// From source.spm or target.spm, and the vocabulary of that side.
TokenizerDescription readMarianFiles(const std::filesystem::path& folder, bool target);
/// From vocab.json with merges.txt, vocab.txt or SentencePiece's files: the model alone, with no pipeline
/// around it.
TokenizerDescription readOlderTokenizerFiles(const std::filesystem::path& folder);
/// Empty if the file is absent.
Json tokenizerConfigIn(const std::filesystem::path& path);
/// Adds what tokenizer_config.json and its companions say, as transformers does.
void applyTokenizerConfig(const std::filesystem::path& folder, TokenizerDescription& description);

/// A member of an object; null if it is absent.
const Json& optionIn(const Json& object, const char* key);

template <class Value>
Value optionIn(const Json& object, const char* key, Value otherwise) {
    const Json& option = optionIn(object, key);
    return option.is_null() ? otherwise : option.get<Value>();
}

/// Never guess: a tokenizer that is nearly right gives attention that is wrong.
[[noreturn]] void refuseTokenizerOption(std::string_view option, const Json& value);

} // namespace attnlab
