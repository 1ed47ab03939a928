#include "core/formats/arrays/text_arrays.h"

#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/json_arrays.h"
#include "core/formats/arrays/printed_arrays.h"
#include "core/io/files.h"

#include <algorithm>

namespace attnlab {
namespace {

void addTable(FileArrays& file, NumberTable table, std::string name) {
    NamedArray numbers{.name = std::move(name), .shape = table.stack};
    numbers.shape.push_back(static_cast<std::size_t>(table.values.rows()) / valueCount(table.stack));
    numbers.shape.push_back(static_cast<std::size_t>(table.values.cols()));
    std::transform(table.values.data(), table.values.data() + table.values.size(),
                   std::back_inserter(numbers.values), narrowed);
    file.arrays.push_back(std::move(numbers));
    if (!table.rowLabels.empty())
        file.arrays.push_back(textArray("queries", std::move(table.rowLabels)));
    if (!table.columnLabels.empty())
        file.arrays.push_back(textArray("keys", std::move(table.columnLabels)));
    file.account.insert(file.account.end(), table.account.begin(), table.account.end());
    file.warnings.insert(file.warnings.end(), table.warnings.begin(), table.warnings.end());
}

} // namespace

bool isJsonText(std::string_view text, const std::string& name) {
    return name.ends_with(".json") || name.ends_with(".JSON") || text.starts_with("{\"") ||
           text.starts_with("{\n") || text.starts_with("{\r");
}

void refuseTableOptions(const TextOptions& options, const std::string& name) {
    if (options.header || options.index || options.longForm)
        throw Error("%1 is not a table, so %2 doesn't apply to it.", name,
                    options.header  ? "--header"
                    : options.index ? "--index"
                                    : "--long");
}

FileArrays parseTextArrays(std::string_view bytes, const std::string& name, const TextOptions& options) {
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error("%1 is an Office document, such as an .xls workbook. Save its table as CSV.", name);
    const std::string text = decodedText(bytes, options.encoding, name);
    FileArrays file;
    if (const std::string mark = markedEncoding(bytes); !options.encoding.empty())
        file.account.push_back(
            mark.empty() ? Message("The text is read as %1.", options.encoding)
                         : Message("The text is read as %1, which the file itself declares.", mark));
    if (isJsonText(text, name)) {
        refuseTableOptions(options, name);
        file.arrays = parseJsonArrays(text, name);
        return file;
    }
    std::vector<NumberTable> tables = parsePrintedArrays(text);
    if (tables.empty())
        tables.push_back(parseTable(text, options));
    else
        refuseTableOptions(options, name);
    for (std::size_t i = 0; i < tables.size(); ++i)
        addTable(file, std::move(tables[i]), tables.size() == 1 ? "attention" : "arr_" + std::to_string(i));
    return file;
}

std::vector<std::string> readTokens(const std::filesystem::path& path, const TextOptions& options) {
    const std::string text =
        decodedText(readFile(path, maxTextFileBytes), options.encoding, pathText(path.filename()));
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
