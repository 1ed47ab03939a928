#include "core/text/text_pattern.h"

#include "core/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace attnlab {

TextPattern::TextPattern(const std::string& expression) {
    int error = 0;
    PCRE2_SIZE offset = 0;
    code_ = {pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression.data()), expression.size(), PCRE2_UTF,
                           &error, &offset, nullptr),
             pcre2_code_free};
    if (!code_)
        throw Error("Text can't be split: PCRE2 reports error %1.", error);
}

std::vector<std::string_view> TextPattern::matches(std::string_view text) const {
    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const PCRE2_SIZE* range = pcre2_get_ovector_pointer(match.get());
    std::vector<std::string_view> found;
    for (PCRE2_SIZE from = 0; from < text.size(); from = range[1]) {
        const int result =
            pcre2_match(static_cast<pcre2_code*>(code_.get()), reinterpret_cast<PCRE2_SPTR>(text.data()),
                        text.size(), from, PCRE2_NO_UTF_CHECK, match.get(), nullptr);
        if (result == PCRE2_ERROR_NOMATCH)
            break;
        if (result < 0)
            throw Error("Text can't be split: PCRE2 reports error %1.", result);
        found.push_back(text.substr(range[0], range[1] - range[0]));
    }
    return found;
}

std::string TextPattern::replaced(std::string_view text, std::string_view replacement) const {
    std::string result;
    const char* done = text.data();
    for (const std::string_view match : matches(text)) {
        result.append(done, match.data()).append(replacement);
        done = match.data() + match.size();
    }
    return result.append(done, text.data() + text.size());
}

} // namespace attnlab
