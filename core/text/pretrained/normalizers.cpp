#include "core/io/base64.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/charsmap.h"
#include "core/text/pretrained/description.h"
#include "core/text/pretrained/pattern.h"
#include "core/text/pretrained/steps.h"

#include <utf8proc.h>

namespace attnlab {
namespace {

Normalizer unicodeForm(int options) {
    return [options](std::string_view text) {
        utf8proc_uint8_t* mapped = nullptr;
        const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                         static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
        const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
        if (length < 0)
            throw std::bad_alloc();
        return std::string(mapped, mapped + length);
    };
}

std::string lowerCased(std::string_view text) {
    std::string lower;
    for (; !text.empty(); text.remove_prefix(firstCharacter(text).length)) {
        const char32_t code = firstCharacter(text).code;
        appendCharacter(lower, static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(code))));
        if (code == U'İ') // The one letter whose lower case is two characters.
            lower += "\u0307";
    }
    return lower;
}

Normalizer replacing(TokenizerPattern pattern, std::string content) {
    return [=](std::string_view text) { return pattern.replaced(text, content); };
}

Normalizer inSequence(std::vector<Normalizer> steps) {
    return [steps = std::move(steps)](std::string_view text) {
        std::string result(text);
        for (const Normalizer& step : steps) {
            result = step(result);
            checkTokenizerText(result.size());
        }
        return result;
    };
}

Normalizer bertNormalizer(const Json& options) {
    std::vector<Normalizer> steps;
    if (optionIn(options, "clean_text", true)) {
        steps.push_back(replacing(TokenizerPattern(R"((?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\x{FFFD}])"), ""));
        steps.push_back(replacing(TokenizerPattern(R"(\s)"), " "));
    }
    if (optionIn(options, "handle_chinese_chars", true)) {
        const TokenizerPattern chinese(
            R"([\x{4E00}-\x{9FFF}\x{3400}-\x{4DBF}\x{20000}-\x{2A6DF}\x{2A700}-\x{2B81F})"
            R"(\x{2B920}-\x{2CEAF}\x{F900}-\x{FAFF}\x{2F800}-\x{2FA1F}])");
        steps.push_back([=](std::string_view text) { return chinese.replaced(text, " ", true, " "); });
    }
    const bool lowercase = optionIn(options, "lowercase", true);
    if (optionIn(options, "strip_accents", lowercase)) {
        steps.push_back(unicodeForm(UTF8PROC_DECOMPOSE));
        steps.push_back(replacing(TokenizerPattern(R"(\p{Mn})"), ""));
    }
    if (lowercase)
        steps.push_back(lowerCased);
    return inSequence(std::move(steps));
}

Normalizer stripping(const Json& options) {
    std::vector<Normalizer> steps;
    if (optionIn(options, "strip_left", true))
        steps.push_back(replacing(TokenizerPattern(R"(\A\s+)"), ""));
    if (optionIn(options, "strip_right", true))
        steps.push_back(replacing(TokenizerPattern(R"((?<!\s)\s+\z)"), ""));
    return inSequence(std::move(steps));
}

} // namespace

Normalizer normalizerOf(const Json& description) {
    const auto type = optionIn<std::string>(description, "type", "");
    if (description.is_null() || type == "Sequence") {
        std::vector<Normalizer> steps;
        for (const Json& step : optionIn(description, "normalizers"))
            steps.push_back(normalizerOf(step));
        return inSequence(std::move(steps));
    }
    if (type == "NFC" || type == "NFD" || type == "NFKC" || type == "NFKD")
        return unicodeForm((type.ends_with('C') ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE) |
                           (type[2] == 'K' ? UTF8PROC_COMPAT : 0));
    if (type == "BertNormalizer")
        return bertNormalizer(description);
    if (type == "Lowercase")
        return lowerCased;
    if (type == "StripAccents")
        return replacing(TokenizerPattern(R"(\p{M})"), "");
    if (type == "Strip")
        return stripping(description);
    if (type == "Replace")
        return replacing(TokenizerPattern::described(description.at("pattern")), description.at("content"));
    if (type == "Prepend")
        return [prefix = description.at("prepend").get<std::string>()](std::string_view text) {
            return text.empty() ? std::string() : prefix + std::string(text);
        };
    if (type == "Precompiled") {
        const auto blob = optionIn<std::string>(description, "precompiled_charsmap", "");
        return blob.empty() ? inSequence({}) : CharsMap(fromBase64(blob));
    }
    refuseTokenizerOption("normalizer", type);
}

} // namespace attnlab
