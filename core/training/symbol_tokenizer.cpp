#include "core/training/symbol_tokenizer.h"

#include "core/error.h"
#include "core/io/unicode.h"

namespace attnlab {

std::vector<Token> SymbolTokenizer::encode(std::string_view text) const {
    std::vector<Token> tokens;
    for (const char byte : validUtf8(text)) {
        if ((byte & 0xC0) == 0x80) // The rest of a character, which can only be unknown.
            tokens.back().text += byte;
        else if (const std::size_t id = symbols_.find(byte); id != std::string::npos)
            tokens.push_back(token(static_cast<int>(id)));
        else if (std::string_view(" \t\r\n").find(byte) == std::string_view::npos)
            tokens.push_back({.id = unknown(), .text = {byte}, .unknown = true});
    }
    return tokens;
}

std::vector<Token> SymbolTokenizer::encodeInput(std::string_view text,
                                                std::optional<std::string_view> second) const {
    if (second)
        throw Error("This model reads one text, not a pair.");
    return encode(text);
}

std::string SymbolTokenizer::decode(std::span<const int> ids) const {
    std::string text;
    for (const int id : ids)
        if (const Token symbol = token(id); !symbol.special)
            text += (text.empty() ? "" : " ") + symbol.text;
    return text;
}

Token SymbolTokenizer::token(int id) const {
    if (id < 0 || id >= size())
        throw Error("There is no token %1 in a vocabulary of %2.", id, size());
    if (id >= end())
        return {
            .id = id, .text = id == end() ? "⟨/s⟩" : "⟨unk⟩", .special = true, .unknown = id == unknown()};
    return {.id = id, .text = {symbols_[id]}};
}

} // namespace attnlab
