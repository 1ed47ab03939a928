#pragma once

#include <string>
#include <string_view>

namespace attnlab {

std::string toBase64(std::string_view bytes);
/// Throws an Error at a character that isn't base64.
std::string fromBase64(std::string_view text);

} // namespace attnlab
