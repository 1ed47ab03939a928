#pragma once

#include "core/text/tokenizer.h"

namespace attnlab {

/// Each character is a token, and spaces are skipped. After the symbols come the end and unknown tokens.
class SymbolTokenizer final : public Tokenizer {
public:
    /// ASCII, one character for each id.
    explicit SymbolTokenizer(std::string symbols) : symbols_(std::move(symbols)) {}

    int end() const { return static_cast<int>(symbols_.size()); }
    int unknown() const { return end() + 1; }

    std::vector<Token> encode(std::string_view text) const override;
    std::vector<Token> encodeInput(std::string_view text,
                                   std::optional<std::string_view> second) const override;
    std::string decode(std::span<const int> ids) const override;
    Token token(int id) const override;
    int size() const override { return end() + 2; }

private:
    std::string symbols_;
};

} // namespace attnlab
