#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

/// SentencePiece's precompiled normaliser: a double-array trie from text to its replacement.
class CharsMap {
public:
    explicit CharsMap(std::string_view blob);

    /// As the tokenizers library applies it.
    std::string operator()(std::string_view text) const;

    struct Rule {
        std::size_t length = 0; ///< Of the text that is replaced.
        std::string_view replacement;
    };
    enum class Match { Shortest, Longest };
    /// For the start of a text. SentencePiece takes the longest, and the tokenizers library the shortest.
    std::optional<Rule> ruleFor(std::string_view text, Match match) const;

private:
    std::optional<std::string_view> replacement(std::string_view text) const;
    void appendGrapheme(std::string_view grapheme, std::string& result) const;

    std::vector<std::uint32_t> units_;
    std::string replacements_; ///< Each ends in a zero byte.
};

} // namespace attnlab
