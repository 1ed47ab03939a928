#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

struct Token {
    int id = 0;
    std::string text;       ///< Fit for a label: valid UTF-8; an unknown token keeps what was typed.
    bool special = false;   ///< ⟨s⟩, ⟨/s⟩, [CLS] and their like.
    bool unknown = false;   ///< The model reads it as the unknown token.
    bool continues = false; ///< A later piece of the word, or of the character, before it.
    int segment = 0;        ///< The token type that BERT reads: 1 in the second text of a pair.

    bool operator==(const Token&) const = default;
};

class Tokenizer {
public:
    virtual ~Tokenizer() = default;

    /// The text's own tokens, with no special ones added.
    virtual std::vector<Token> encode(std::string_view text) const = 0;
    /// What the model reads: the text, or a pair of texts, framed by its special tokens.
    virtual std::vector<Token> encodeInput(std::string_view text,
                                           std::optional<std::string_view> second) const = 0;
    /// Running text, without the special tokens.
    virtual std::string decode(std::span<const int> ids) const = 0;
    virtual Token token(int id) const = 0;
    /// For ids that follow one another: a token that is part of a character needs its neighbours for a label.
    virtual std::vector<Token> tokens(std::span<const int> ids) const {
        std::vector<Token> all;
        for (const int id : ids)
            all.push_back(token(id));
        return all;
    }
    virtual int size() const = 0;
};

} // namespace attnlab
