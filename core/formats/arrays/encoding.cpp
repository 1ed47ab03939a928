#include "core/formats/arrays/encoding.h"

#include "core/formats/arrays/question.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <iconv.h>
#include <map>

namespace attnlab {
namespace {

struct Decoded {
    std::string text;
    int faultyLine = 0; ///< 0 if all of it is text.
};

/// iconv's name for what Python and spreadsheets mean by a name.
std::string iconvName(std::string name) {
    static const std::map<std::string, std::string> others = {
        {"latin-1", "latin1"},  {"utf-8-sig", "utf-8"},    {"mac-roman", "macintosh"},
        {"shift-jis", "cp932"}, {"sjis", "cp932"},         {"gb2312", "gbk"},
        {"euc-kr", "cp949"},    {"utf-16-le", "utf-16le"}, {"utf-16-be", "utf-16be"}};
    for (char& c : name)
        c = c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return others.contains(name) ? others.at(name) : name;
}

/// Of a zero, or a code past Unicode's last, which glibc's iconv lets through.
std::size_t placeOfNonText(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at)
        if (const auto byte = static_cast<unsigned char>(text[at]);
            byte == 0 || (byte >= 0xF4 && !firstCharacter(text.substr(at)).valid))
            return at;
    return std::string_view::npos;
}

Decoded decoded(std::string_view bytes, const std::string& encoding) {
    const std::string mark = markedEncoding(bytes);
    const std::string from = !mark.empty() ? mark : encoding.empty() ? "UTF-8" : iconvName(encoding);
    const auto none = reinterpret_cast<iconv_t>(-1);
    // After a slash come iconv's switches, such as the one that skips bad bytes.
    const iconv_t converter = from.find('/') == std::string::npos ? iconv_open("UTF-8", from.c_str()) : none;
    if (converter == none)
        throw Error("“%1” is not a known encoding. Some are cp1252, gbk, big5, shift_jis and cp949.",
                    excerptOf(encoding));
    std::string text(3 * bytes.size(), '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = text.size();
    if (!bytes.empty() && iconv(converter, &in, &inLeft, &out, &outLeft) != std::size_t(-1))
        iconv(converter, nullptr, nullptr, &out, &outLeft); // Some hold a letter back for its accent.
    iconv_close(converter);
    text.resize(text.size() - outLeft);
    if (const std::size_t fault = placeOfNonText(text); inLeft > 0 || fault != std::string::npos) {
        const std::string_view good = std::string_view(text).substr(0, fault);
        return {
            {},
            1 + static_cast<int>(std::max(std::ranges::count(good, '\n'), std::ranges::count(good, '\r')))};
    }
    if (text.starts_with("\xEF\xBB\xBF"))
        text.erase(0, 3);
    return {std::move(text)};
}

} // namespace

std::string markedEncoding(std::string_view bytes) {
    using namespace std::string_view_literals;
    for (const auto& [mark, name] : {std::pair("\xEF\xBB\xBF"sv, "UTF-8"),
                                     {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                     {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                     {"\xFF\xFE"sv, "UTF-16LE"},
                                     {"\xFE\xFF"sv, "UTF-16BE"}})
        if (bytes.starts_with(mark))
            return name;
    return {};
}

std::string decodedText(std::string_view bytes) {
    Decoded result = decoded(bytes, {});
    if (result.faultyLine > 0)
        throw Error("Line %1 is not Unicode text. If the file has another encoding, save it as UTF-8.",
                    result.faultyLine);
    return std::move(result.text);
}

std::string decodedText(std::string_view bytes, const std::string& encoding, const std::string& source) {
    Decoded result = decoded(bytes, encoding);
    const int line = result.faultyLine;
    if (line == 0)
        return std::move(result.text);
    if (const std::string mark = markedEncoding(bytes); !mark.empty())
        throw Error("Line %1 of %2 is damaged: it is not in the file's own encoding, %3.", line, source,
                    mark);
    if (!encoding.empty())
        throw ReadingQuestion(
            Message("Line %1 of %2 is not text in %3. Choose another encoding.", line, source, encoding),
            Message("Line %1 of %2 is not text in %3. Pass another --encoding.", line, source, encoding));
    throw ReadingQuestion(Message("Line %1 of %2 is not Unicode text. Choose its encoding.", line, source),
                          Message("Line %1 of %2 is not Unicode text. Name its encoding, as in --encoding "
                                  "cp1252 (or gbk, big5, shift_jis, cp949).",
                                  line, source));
}

} // namespace attnlab
