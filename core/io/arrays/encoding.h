#pragma once

#include <string>
#include <string_view>

namespace attnlab {

/// A text file's content as UTF-8 with no byte-order mark, from UTF-8, UTF-16, GBK or Windows-1252.
std::string decodedText(std::string_view bytes);

} // namespace attnlab
