#include "core/formats/text_lines.h"

#include "core/error.h"
#include "core/formats/arrays/encoding.h"
#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab {

std::vector<std::string_view> splitLines(std::string_view text, const std::string& source) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size();) {
        if (lines.size() == maxTextLines)
            throw Error("%1 has more than %2 lines, the most that can be read.", source, maxTextLines);
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    return lines;
}

std::vector<std::string> textLines(std::string_view bytes, const std::string& encoding,
                                   const std::string& source) {
    const std::string text = decodedText(bytes, encoding, source);
    const std::vector<std::string_view> lines = splitLines(text, source);
    if (std::ranges::all_of(lines, isBlankLine))
        throw Error("%1 has no text. It should have one on each line.", source);
    return {lines.begin(), lines.end()};
}

bool isBlankLine(std::string_view line) {
    constexpr std::u32string_view spaces = U" \t\f\v\u00A0\u3000";
    while (!line.empty() && spaces.find(firstCharacter(line).code) != std::u32string_view::npos)
        line.remove_prefix(firstCharacter(line).length);
    return line.empty();
}

} // namespace attnlab
