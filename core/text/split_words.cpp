#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"
#include "core/text/chinese_dictionaries.h"
#include "core/text/text_pattern.h"
#include "core/text/words.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <opencc.h>
#include <pcre2.h>
#include <utf8proc.h>

#include <array>
#include <cstdlib>

namespace attnlab {

std::filesystem::path& chineseDictionaries() {
    static std::filesystem::path folder;
    return folder;
}

namespace {

// From 10.40 on, a plain \p{Han} also takes in punctuation that Chinese shares with other scripts.
const std::string hanClass = PCRE2_MAJOR == 10 && PCRE2_MINOR < 40 ? R"(\p{Han})" : R"(\p{sc=Han})";

struct Rewrite {
    TextPattern pattern;
    std::string_view replacement;

    Rewrite(const std::string& expression, std::string_view replacement)
        : pattern(expression), replacement(replacement) {}
};

std::string rewritten(std::string text, const std::vector<Rewrite>& rewrites) {
    for (const Rewrite& rewrite : rewrites)
        text = rewrite.pattern.replaced(text, rewrite.replacement);
    return text;
}

std::string unicodeMapped(std::string_view text, int options) {
    if (text.empty())
        return {};
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                     static_cast<utf8proc_option_t>(options));
    if (length < 0)
        throw Error("The text is not valid UTF-8.");
    std::string result(mapped, mapped + length);
    std::free(mapped);
    return result;
}

std::string withPlainPunctuation(std::string text) {
    static const std::vector<Rewrite> rewrites{{R"([\x{2018}\x{2019}\x{201b}\x{2bc}`\x{b4}])", "'"},
                                               {R"([\x{201c}-\x{201e}\x{ab}\x{bb}\x{300c}-\x{300f}])", "\""},
                                               {R"([\x{2010}-\x{2015}\x{2212}])", "-"},
                                               {R"([\x{3002}\x{ff61}])", "."}};
    return rewritten(std::move(text), rewrites);
}

std::string simplified(const std::string& text) {
    static const opencc_t converter = opencc_open(pathText(chineseDictionaries() / "t2s.json").c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw Error("Chinese can't be read without OpenCC's dictionaries: %1", opencc_error());
    const std::unique_ptr<char, void (*)(char*)> result(
        opencc_convert_utf8(converter, text.c_str(), text.size()), opencc_convert_utf8_free);
    if (!result)
        throw Error("The text is not valid UTF-8.");
    return result.get();
}

std::string normaliseChinese(const std::string& text) {
    static const TextPattern spaceBesideHan(" (?=" + hanClass + ")|(?<=" + hanClass + ") ");
    static const std::vector<Rewrite> rewrites{
        // What OpenCC leaves. 著 is a simplified character of its own only in words such as 著名 and 显著.
        {"妳", "你"},
        {"牠", "它"},
        {"祂", "他"},
        {"麽", "么"},
        {"(?<![显名原巨土昭卓编专])著(?![名作者述称])", "着"},
        // Marks between digits belong to a number.
        {R"((?<![0-9])\.|\.(?![0-9]))", "。"},
        {"(?<![0-9]),|,(?![0-9])", "，"},
        {"(?<![0-9]):|:(?![0-9])", "："},
        {R"(\?)", "？"},
        {"!", "！"},
        {";", "；"}};
    return rewritten(simplified(spaceBesideHan.replaced(text, "")), rewrites);
}

} // namespace

std::string normaliseText(std::string_view typed, std::string_view language) {
    static const TextPattern invisible(R"([\p{Cf}\x{34f}\x{fe00}-\x{fe0f}])");
    static const std::vector<Rewrite> blanks{{R"([\p{Z}\p{Cc}]+)", " "}, {R"(\A | \z)", ""}};
    constexpr int nfkc = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT;

    requireFewMarks(typed);
    std::string text = unicodeMapped(typed, 0); // Only checks it.
    text = withPlainPunctuation(invisible.replaced(text, ""));
    text = unicodeMapped(unicodeMapped(unicodeMapped(text, nfkc), UTF8PROC_CASEFOLD), nfkc);
    text = rewritten(withPlainPunctuation(text), blanks);
    return language == "zh" ? normaliseChinese(text) : text;
}

std::vector<std::string> splitWords(std::string_view text, std::string_view language) {
    static const TextPattern word = [] {
        const std::string letter = R"([^\P{L})" + hanClass + "]";
        const std::string run = "(?:" + letter + R"(++|[\p{M}0-9]++)++)";
        const std::string elision = "(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quelqu)'(?=" + letter + ")";
        return TextPattern(elision + "|" + run + "(?:'" + run + ")?|[^ ]");
    }();
    const std::string normalised = normaliseText(text, language);
    const std::vector<std::string_view> words = word.matches(normalised);
    return {words.begin(), words.end()};
}

} // namespace attnlab
