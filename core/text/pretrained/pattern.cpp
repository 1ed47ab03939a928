#include "core/text/pretrained/pattern.h"

#include "core/error.h"
#include "core/io/unicode.h"
#include "core/text/pretrained/description.h"

namespace attnlab {
namespace {

/// PCRE2's \s takes in U+180E and its \w leaves out marks, unlike the engine that the files are written for.
std::string inPcreDialect(std::string_view expression) {
    std::string translated = "(*UCP)(*NOTEMPTY)(?m)";
    bool inClass = false;
    for (std::size_t i = 0; i < expression.size(); ++i) {
        const std::string_view item = expression.substr(i, expression[i] == '\\' ? 2 : 1);
        i += item.size() - 1;
        inClass = item == "[" || (inClass && item != "]");
        const std::string word = R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control})";
        // PCRE2 would silently give these another meaning.
        if (item == "\\C" || item == "\\K" || item == "\\h" ||
            (inClass && expression.substr(i).starts_with("&&")))
            refuseTokenizerOption("pattern", expression);
        if (item == "\\s" || item == "\\S")
            translated += item == "\\s" ? "\\p{White_Space}" : "\\P{White_Space}";
        else if (item == "\\w")
            translated += inClass ? word : "[" + word + "]";
        else
            translated += item;
    }
    return translated;
}

TextPattern compiledPattern(std::string_view expression) {
    try {
        return TextPattern(inPcreDialect(expression));
    } catch (const Error&) {
        refuseTokenizerOption("pattern", expression);
    }
}

} // namespace

TokenizerPattern::TokenizerPattern(std::string_view expression) : compiled_(compiledPattern(expression)) {}

TokenizerPattern TokenizerPattern::described(const Json& pattern) {
    return pattern.contains("Regex") ? TokenizerPattern(pattern["Regex"].get<std::string>())
                                     : literal(pattern.at("String").get<std::string>());
}

TokenizerPattern TokenizerPattern::literal(std::string_view text) {
    std::string escaped;
    for (const char c : text)
        escaped += std::ispunct(static_cast<unsigned char>(c)) && (c & 0x80) == 0 ? std::string{'\\', c}
                                                                                  : std::string{c};
    return TokenizerPattern(escaped);
}

std::vector<TokenizerPattern::Span> TokenizerPattern::spans(std::string_view text) const {
    std::vector<Span> spans;
    std::size_t at = 0;
    for (const std::string_view match : compiled_.matches(text)) {
        const auto start = static_cast<std::size_t>(match.data() - text.data());
        if (start > at)
            spans.push_back({text.substr(at, start - at), false});
        spans.push_back({match, true});
        at = start + match.size();
    }
    if (at < text.size())
        spans.push_back({text.substr(at), false});
    return spans;
}

std::string TokenizerPattern::replaced(std::string_view text, std::string_view before, bool keep,
                                       std::string_view after) const {
    std::string result;
    for (const Span& span : spans(text)) {
        if (span.matches)
            result.append(before).append(keep ? span.text : "").append(after);
        else
            result += span.text;
        checkTokenizerText(result.size());
    }
    return result;
}

bool TokenizerPattern::matchesStart(std::string_view text) const {
    return !text.empty() && spans(text.substr(0, firstCharacter(text).length))[0].matches;
}

void checkTokenizerText(std::size_t bytes) {
    constexpr std::size_t most = std::size_t{4} << 20;
    if (bytes > most)
        throw Error("The text is longer than the tokenizer's limit of %1 MB.", most >> 20);
}

} // namespace attnlab
