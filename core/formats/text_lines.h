#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

/// A line takes many times its bytes once it stands alone.
constexpr std::size_t maxTextLines = 5'000'000;

/// Without their ends, which are \n, \r\n or \r. Throws an Error that names `source` past the limit.
std::vector<std::string_view> splitLines(std::string_view text, const std::string& source);

/// The lines of a file with a text on each, blank ones included, so that they keep their numbers.
/// Decodes it as decodedText() does. Throws an Error that names `source` if all are blank.
std::vector<std::string> textLines(std::string_view bytes, const std::string& encoding,
                                   const std::string& source);

/// Whether a line has nothing but white space.
bool isBlankLine(std::string_view line);

} // namespace attnlab
