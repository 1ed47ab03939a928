#pragma once

#include <string>
#include <string_view>

namespace attnlab {

/// GPT-2 spells each byte as one printable character: a space is Ġ.
std::string inByteAlphabet(std::string_view bytes);
/// The inverse. A character outside the alphabet stays as it is.
std::string fromByteAlphabet(std::string_view piece);

} // namespace attnlab
