#pragma once

#include <string>
#include <string_view>

namespace attnlab {

/// GPT-2 spells each byte as one printable character: a space is Ġ.
std::string inByteAlphabet(std::string_view bytes);
/// The inverse. A character outside the alphabet stays as it is.
std::string fromByteAlphabet(std::string_view piece);

/// SentencePiece writes a space as ▁, and a byte outside its vocabulary as <0xE9>. This undoes both.
std::string fromSentencePiece(std::string piece);

} // namespace attnlab
