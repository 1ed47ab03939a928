#pragma once

#include <string>
#include <string_view>

namespace attnlab {

constexpr char32_t replacementCharacter = 0xFFFD;

struct Utf8Character {
    char32_t code = replacementCharacter;
    std::size_t length = 1; ///< In bytes.
    bool valid = false;     ///< If not, it stands for one stray byte.
};

/// The character that a non-empty text starts with.
Utf8Character firstCharacter(std::string_view text);
/// The bytes of the last character of valid text; none if it is empty.
std::string_view lastCharacter(std::string_view text);
/// Appends U+FFFD for a code that is no character.
void appendCharacter(std::string& text, char32_t code);
/// The text with U+FFFD in place of each stray byte.
std::string validUtf8(std::string_view text);
/// Throws an Error at a run of combining marks past the limit: putting one in order takes quadratic time.
void requireFewMarks(std::string_view text);
/// Valid, and short enough to quote in a message.
std::string excerptOf(std::string_view text);

} // namespace attnlab
