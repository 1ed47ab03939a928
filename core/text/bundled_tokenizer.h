#pragma once

#include "core/text/tokenizer.h"

#include <filesystem>
#include <unordered_map>

namespace attnlab {

/// The bundled models' tokens: words and word pieces, or characters for Chinese.
class BundledTokenizer final : public Tokenizer {
public:
    enum : int { padding, start, end, unknown, specialCount };

    /// The file has one token a line, `size` in all.
    BundledTokenizer(const std::filesystem::path& file, std::string language, int size);

    std::vector<Token> encode(std::string_view text) const override;
    std::vector<Token> encodeInput(std::string_view text,
                                   std::optional<std::string_view> second) const override;
    std::string decode(std::span<const int> ids) const override;
    Token token(int id) const override;
    int size() const override { return static_cast<int>(pieces_.size()); }

private:
    std::vector<Token> piecesOf(const std::string& word) const;

    std::string language_;
    std::vector<std::string> pieces_;
    std::unordered_map<std::string, int> ids_;
    std::size_t longest_ = 0;
};

} // namespace attnlab
