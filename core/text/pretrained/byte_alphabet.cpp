#include "core/text/pretrained/byte_alphabet.h"

#include "core/io/unicode.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace attnlab {
namespace {

/// Printable Latin-1 stands for itself, and the other bytes take the codes from 256 on.
constexpr std::array<char32_t, 256> byteLetters = [] {
    std::array<char32_t, 256> letters{};
    char32_t spare = 256;
    for (char32_t byte = 0; byte < 256; ++byte) {
        const bool printable = (byte > 0x20 && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
        letters[byte] = printable ? byte : spare++;
    }
    return letters;
}();

} // namespace

std::string inByteAlphabet(std::string_view bytes) {
    std::string piece;
    for (const char byte : bytes)
        appendCharacter(piece, byteLetters[static_cast<unsigned char>(byte)]);
    return piece;
}

std::string fromByteAlphabet(std::string_view piece) {
    std::string bytes;
    for (; !piece.empty(); piece.remove_prefix(firstCharacter(piece).length)) {
        const char32_t code = firstCharacter(piece).code;
        if (const auto letter = std::ranges::find(byteLetters, code); letter != byteLetters.end())
            bytes += static_cast<char>(letter - byteLetters.begin());
        else
            appendCharacter(bytes, code);
    }
    return bytes;
}

std::string fromSentencePiece(std::string piece) {
    unsigned byte = 0;
    if (piece.size() == 6 && piece.starts_with("<0x") && piece.ends_with('>') &&
        std::from_chars(&piece[3], &piece[5], byte, 16).ptr == &piece[5])
        return {static_cast<char>(byte)};
    constexpr std::string_view mark = "▁";
    for (std::size_t at = 0; (at = piece.find(mark, at)) != std::string::npos;)
        piece.replace(at, mark.size(), " ");
    return piece;
}

} // namespace attnlab
