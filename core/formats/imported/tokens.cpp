#include "core/formats/imported/tokens.h"

#include "core/io/unicode.h"
#include "core/text/pretrained/byte_alphabet.h"
#include "core/text/pretrained/readable.h"

#include <algorithm>
#include <array>

namespace attnlab {
namespace {

constexpr std::string_view pieceSpace = "▁";

bool looksSpecial(std::string_view text) {
    constexpr std::array<std::string_view, 13> marks = {"[CLS]", "[SEP]", "[PAD]", "<s>",   "</s>",
                                                        "<pad>", "<bos>", "<eos>", "<sos>", "<end>",
                                                        "⟨s⟩",   "⟨/s⟩",  "⟨pad⟩"};
    return std::ranges::find(marks, text) != marks.end() ||
           (text.starts_with("<|") && text.ends_with("|>")) ||
           (text.starts_with("<｜") && text.ends_with("｜>"));
}

bool isHighByte(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80;
}

/// "créé" is in the byte alphabet too, but the bytes that it would stand for are no text.
bool areByteLevel(const std::vector<Token>& tokens) {
    std::string bytes;
    bool spellsCharacter = false;
    for (const Token& token : tokens) {
        const std::string piece = token.special ? "." : fromByteAlphabet(token.text);
        if (!token.special && inByteAlphabet(piece) != token.text)
            return false;
        const auto bothHigh = [](char a, char b) { return isHighByte(a) && isHighByte(b); };
        spellsCharacter = spellsCharacter || std::ranges::adjacent_find(piece, bothHigh) != piece.end();
        bytes += piece;
    }
    const bool spaced = bytes.find_first_of(" \n") != std::string::npos;
    for (std::size_t at = 0; at < bytes.size();) {
        const Utf8Character character = firstCharacter(std::string_view(bytes).substr(at));
        if (!character.valid) {
            // A text that was cut at some length can end within a character, but "café" doesn't.
            const std::string_view rest = std::string_view(bytes).substr(at);
            return spaced && at > 0 && rest.size() < 4 && std::ranges::all_of(rest, isHighByte) &&
                   (bytes[at - 1] == ' ' || isHighByte(bytes[at - 1]));
        }
        const bool layout = character.code == '\n' || character.code == '\t' || character.code == '\r';
        if ((character.code < ' ' && !layout) || character.code == 0x7F)
            return false;
        at += character.length;
    }
    return spaced || spellsCharacter;
}

} // namespace

std::vector<Token> tokensOfLabels(const std::vector<std::string>& labels) {
    std::vector<Token> tokens;
    for (const std::string& text : labels)
        tokens.push_back(
            {.id = static_cast<int>(tokens.size()), .text = text, .special = looksSpecial(text)});
    const bool sentencePiece =
        std::ranges::any_of(labels, [](const std::string& text) { return text.starts_with(pieceSpace); });
    if (std::ranges::count(labels, "") > 0 || (!sentencePiece && !areByteLevel(tokens)))
        return tokens;
    for (Token& token : tokens)
        if (!token.special)
            token.text = sentencePiece ? fromSentencePiece(token.text) : fromByteAlphabet(token.text);
    makeReadable(tokens);
    return tokens;
}

} // namespace attnlab
