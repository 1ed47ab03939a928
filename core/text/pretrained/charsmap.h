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

    std::string operator()(std::string_view text) const;

private:
    std::optional<std::string_view> replacement(std::string_view text) const;
    void appendGrapheme(std::string_view grapheme, std::string& result) const;

    std::vector<std::uint32_t> units_;
    std::string replacements_; ///< Each ends in a zero byte.
};

} // namespace attnlab
