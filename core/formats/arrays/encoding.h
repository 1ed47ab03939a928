#pragma once

#include <string>
#include <string_view>

namespace attnlab {

/// A Unicode file's content as UTF-8 with no byte-order mark. UTF-16 and UTF-32 need their mark.
std::string decodedText(std::string_view bytes);

/// The same where the user can name an encoding, which holds unless the file has a byte-order mark.
/// Throws a ReadingQuestion that names `source` and the line.
std::string decodedText(std::string_view bytes, const std::string& encoding, const std::string& source);

/// The encoding that a byte-order mark declares; empty if there is none.
std::string markedEncoding(std::string_view bytes);

} // namespace attnlab
