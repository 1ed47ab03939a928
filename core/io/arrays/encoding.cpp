#include "core/io/arrays/encoding.h"

#include "core/error.h"

#include <iconv.h>
#include <optional>

namespace attnlab {
namespace {

std::optional<std::string> convertedToUtf8(std::string_view bytes, const char* encoding) {
    const iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == reinterpret_cast<iconv_t>(-1))
        return std::nullopt;
    std::string text(3 * bytes.size(), '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t inLeft = bytes.size();
    std::size_t outLeft = text.size();
    const bool converted = bytes.empty() || iconv(converter, &in, &inLeft, &out, &outLeft) != std::size_t(-1);
    iconv_close(converter);
    text.resize(text.size() - outLeft);
    return converted ? std::optional(std::move(text)) : std::nullopt;
}

/// "été" is nearly valid GBK too, but a Western file's accents stand alone, where GBK's high bytes pair up.
bool highBytesPairUp(std::string_view bytes) {
    const auto high = [&](std::size_t i) { return i < bytes.size() && (bytes[i] & 0x80) != 0; };
    long balance = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        if (high(i))
            balance += high(i - 1) || high(i + 1) ? 1 : -1;
    return balance > 0;
}

std::optional<std::string> fromAnyEncoding(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return convertedToUtf8(bytes, bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE");
    if (const auto zero = bytes.find('\0'); zero != std::string_view::npos)
        return convertedToUtf8(bytes, zero % 2 == 1 ? "UTF-16LE" : "UTF-16BE");
    if (auto text = convertedToUtf8(bytes, "UTF-8"))
        return text;
    if (auto text = highBytesPairUp(bytes) ? convertedToUtf8(bytes, "GB18030") : std::nullopt)
        return text;
    return convertedToUtf8(bytes, "WINDOWS-1252");
}

} // namespace

std::string decodedText(std::string_view bytes) {
    auto text = fromAnyEncoding(bytes);
    if (!text || text->find('\0') != std::string::npos)
        throw Error("The file is not text in UTF-8, UTF-16 or GBK.");
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    if (text->starts_with(mark))
        text->erase(0, mark.size());
    return std::move(*text);
}

} // namespace attnlab
