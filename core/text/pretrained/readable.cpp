#include "core/text/pretrained/readable.h"

#include "core/io/unicode.h"

#include <cstdio>
#include <utf8proc.h>

namespace attnlab {
namespace {

std::string inAngleBrackets(const char* format, unsigned code) {
    char digits[16];
    std::snprintf(digits, sizeof digits, format, code);
    return "⟨" + std::string(digits) + "⟩";
}

/// `attached` is whether something in the same label comes before it, for a joiner or accent to sit on.
std::string visibleCharacter(char32_t code, bool attached) {
    if (code == ' ' || code == '\n' || code == '\t')
        return code == ' ' ? "·" : code == '\n' ? "↵" : "⇥";
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
    const bool blank = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS ||
                       category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
                       (code & 0xFFFE) == 0xFFFE;
    const bool selector = code == 0x200D || (code >= 0xFE00 && code <= 0xFE0F);
    if (blank || (selector ? !attached : category == UTF8PROC_CATEGORY_CF))
        return inAngleBrackets("U+%04X", code);
    std::string text = !attached && category == UTF8PROC_CATEGORY_MN ? "◌" : "";
    appendCharacter(text, code);
    return text;
}

/// Chinese, Japanese and Thai have no spaces to tell their words by, so there each token stands alone.
bool isInSpacedWord(char32_t code) {
    const auto point = static_cast<utf8proc_int32_t>(code);
    const utf8proc_category_t category = utf8proc_category(point);
    const bool hangul = code >= 0xAC00 && code <= 0xD7A3;
    const bool thaiOrLao = code >= 0x0E00 && code <= 0x0EFF;
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND && !thaiOrLao &&
           (hangul || utf8proc_charwidth(point) < 2);
}

} // namespace

void makeReadable(std::vector<Token>& tokens) {
    std::string bytes;
    std::vector<std::size_t> owners; // The token that each byte is in.
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        bytes += tokens[i].text;
        owners.resize(bytes.size(), i);
        tokens[i].text.clear();
    }
    bool inWord = false;
    for (std::size_t at = 0; at < bytes.size();) {
        const Utf8Character character = firstCharacter(std::string_view(bytes).substr(at));
        const std::size_t first = owners[at];
        const std::size_t pieces = owners[at + character.length - 1] - first + 1;
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            Token& token = tokens[first + piece];
            if (token.text.empty())
                token.continues = piece > 0 || (inWord && isInSpacedWord(character.code));
            token.text += character.valid
                              ? visibleCharacter(character.code, pieces == 1 && !token.text.empty())
                              : inAngleBrackets("%02X", static_cast<unsigned char>(bytes[at]));
            if (pieces > 1)
                token.text += "(" + std::to_string(piece + 1) + "/" + std::to_string(pieces) + ")";
        }
        inWord = isInSpacedWord(character.code);
        at += character.length;
    }
}

} // namespace attnlab
