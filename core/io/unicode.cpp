#include "core/io/unicode.h"

#include "core/error.h"

#include <utf8proc.h>

namespace attnlab {

Utf8Character firstCharacter(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    if (length <= 0)
        return {};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(length), true};
}

std::string_view lastCharacter(std::string_view text) {
    std::size_t start = text.empty() ? 0 : text.size() - 1;
    while (start > 0 && (text[start] & 0xC0) == 0x80)
        --start;
    return text.substr(start);
}

void appendCharacter(std::string& text, char32_t code) {
    auto point = static_cast<utf8proc_int32_t>(code);
    if (!utf8proc_codepoint_valid(point))
        point = replacementCharacter;
    utf8proc_uint8_t bytes[4];
    text.append(bytes, bytes + utf8proc_encode_char(point, bytes));
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        const Utf8Character character = firstCharacter(text);
        appendCharacter(valid, character.code);
        text.remove_prefix(character.length);
    }
    return valid;
}

void requireFewMarks(std::string_view text) {
    constexpr int most = 100;
    for (int run = 0; !text.empty();) {
        const Utf8Character character = firstCharacter(text);
        text.remove_prefix(character.length);
        const char32_t code = character.code;
        const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
        const bool mark = (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) ||
                          code == 0xFF9E || code == 0xFF9F; // Half-width voicing signs become marks.
        // Tokenizers drop control and format characters, which joins the runs on either side.
        const bool dropped = category >= UTF8PROC_CATEGORY_CC || code == replacementCharacter;
        run = mark ? run + 1 : dropped ? run : 0;
        if (run > most)
            throw Error("The text has more than %1 accents or other combining marks in a row.", most);
    }
}

std::string excerptOf(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t end = 0;
    while (end < text.size() && end < longest)
        end += firstCharacter(text.substr(end)).length;
    return validUtf8(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

} // namespace attnlab
