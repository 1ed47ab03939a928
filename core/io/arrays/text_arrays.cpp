#include "core/io/arrays/text_arrays.h"

#include "core/io/arrays/encoding.h"
#include "core/io/arrays/json_arrays.h"
#include "core/io/arrays/table.h"
#include "core/io/files.h"

#include <algorithm>

namespace attnlab {
namespace {

std::vector<NamedArray> arraysOfTable(NumberTable table) {
    NamedArray numbers{.name = "attention",
                       .shape = {static_cast<std::size_t>(table.values.rows()),
                                 static_cast<std::size_t>(table.values.cols())}};
    std::transform(table.values.data(), table.values.data() + table.values.size(),
                   std::back_inserter(numbers.values), narrowed);
    std::vector<NamedArray> arrays;
    arrays.push_back(std::move(numbers));
    if (!table.rowLabels.empty())
        arrays.push_back(textArray("queries", std::move(table.rowLabels)));
    if (!table.columnLabels.empty())
        arrays.push_back(textArray("keys", std::move(table.columnLabels)));
    return arrays;
}

} // namespace

FileArrays parseTextArrays(std::string_view bytes, const std::string& name, const TextOptions&) {
    const std::string text = decodedText(bytes);
    if (name.ends_with(".json") || name.ends_with(".JSON") || text.starts_with("{\"") ||
        text.starts_with("{\n"))
        return {parseJsonArrays(text, name)};
    return {arraysOfTable(parseTable(text))};
}

std::vector<std::string> readTokens(const std::filesystem::path& path, const TextOptions&) {
    const std::string text = decodedText(readFile(path, maxTextFileBytes));
    std::vector<std::string> tokens;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        if (tokens.size() == maxArrayTexts)
            throw Error("%1 has more than the limit of %2 tokens.", pathText(path), maxArrayTexts);
        std::string& token = tokens.emplace_back(text, start, end - start);
        token.erase(token.find_last_not_of(" \t") + 1); // A leading space can be part of a token.
        start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    if (std::ranges::all_of(tokens, &std::string::empty))
        throw Error("%1 has no tokens. Write one token a line.", pathText(path));
    return tokens;
}

} // namespace attnlab
