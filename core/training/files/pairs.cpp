// A table of sentence pairs: which separator it has, which two columns, and whether it has a header.

#include "core/formats/arrays/cells.h"
#include "core/io/unicode.h"
#include "core/training/files/training_text.h"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

namespace attnlab {
namespace {

using PairColumns = std::array<std::size_t, 2>;

/// Tabs need no quotes, so such files don't escape them: an odd one must not swallow the lines after it.
std::vector<TableLine> rowsSplitBy(std::string_view text, std::string_view separator) {
    if (separator != "\t")
        return splitTable(text, separator).lines;
    std::vector<TableLine> rows;
    for (int number = 1; const std::string_view line : linesIn(text)) {
        for (TableLine& row : splitTable(line, separator).lines) {
            row.number = number;
            // A quotation that opens in one sentence and closes in the next.
            if (const std::size_t tab = line.find('\t');
                row.cells.size() == 1 && tab != std::string_view::npos)
                row.cells = {tableCellOf(line.substr(0, tab)), tableCellOf(line.substr(tab + 1))};
            rows.push_back(std::move(row));
        }
        ++number;
    }
    return rows;
}

/// The commonest number of cells above one.
std::size_t usualWidthOf(const std::vector<TableLine>& rows) {
    std::map<std::size_t, std::size_t> rowsOfWidth{{2, 0}};
    for (const TableLine& row : rows)
        if (row.cells.size() > 1)
            ++rowsOfWidth[row.cells.size()];
    return std::ranges::max_element(rowsOfWidth, {}, [](const auto& entry) { return entry.second; })->first;
}

/// With a letter for each character that stands between double quotes.
std::string withQuotationsBlanked(std::string_view text) {
    std::string blanked(text);
    bool quoted = false;
    for (char& c : blanked) {
        quoted = c != '\n' && quoted != (c == '"');
        if (c == '"' || (quoted && c != '\t'))
            c = 'x';
    }
    return blanked;
}

/// Sentences hold commas themselves, so the first that most lines have wins, and the comma comes last.
std::string_view pairSeparatorOf(std::string_view text, const std::string& name) {
    constexpr std::size_t sampleBytes = 1 << 18;
    const std::string sample = withQuotationsBlanked(text.substr(0, sampleBytes));
    for (const std::string_view separator : {"\t", "|||", "|", ";", ","}) {
        const std::vector<TableLine> rows = rowsSplitBy(sample, separator);
        const auto parted =
            std::ranges::count_if(rows, [](const TableLine& row) { return row.cells.size() > 1; });
        if (2 * parted > std::ssize(rows))
            return separator;
    }
    throw Error("%1 has no pairs. Write a sentence, a tab and its translation on each line.", name);
}

std::string sentenceIn(const TableLine& row, std::size_t column) {
    std::string text = column < row.cells.size() ? row.cells[column].text() : std::string();
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return std::string(withoutPadding(text));
}

/// Passes over columns of row numbers, and empty ones, if that leaves two.
PairColumns pairColumnsOf(const std::vector<TableLine>& rows, std::size_t width) {
    std::vector<std::size_t> texts;
    for (std::size_t column = 0; column < width; ++column) {
        const auto filled = std::ranges::count_if(rows, [&](const TableLine& row) {
            return column < row.cells.size() && !row.cells[column].isEmpty() && !row.cells[column].isWhole();
        });
        if (2 * filled > std::ssize(rows))
            texts.push_back(column);
    }
    return texts.size() < 2 ? PairColumns{0, 1} : PairColumns{texts[0], texts[1]};
}

/// Such as "English", "source_text" and "中文句子".
bool isColumnName(std::string text) {
    constexpr std::string_view names =
        " source target src tgt trg input output question answer prompt response sentence text translation "
        "original from to lang language english chinese french german spanish japanese russian korean "
        "italian portuguese mandarin en zh cn fr de es ja ru ko it pt eng cmn fra deu spa jpn anglais "
        "français "
        "中文 英文 汉语 英语 法语 法文 德语 日语 原文 译文 源语言 目标语言 中文句子 英文句子 输入 输出 问题 "
        "答案 ";
    for (char& c : text)
        c = c >= 'A' && c <= 'Z'                             ? static_cast<char>(c - 'A' + 'a')
            : c == '_' || c == '-' || (c >= '0' && c <= '9') ? ' '
                                                             : c;
    std::istringstream words(text);
    bool named = false;
    for (std::string word; words >> word; named = true)
        if (names.find(' ' + word + ' ') == std::string_view::npos)
            return false;
    return named;
}

/// Rows that are left out for one reason.
struct SkippedRows {
    int count = 0;
    int first = 0;

    void add(const TableLine& row) {
        if (count++ == 0)
            first = row.number;
    }
};

} // namespace

TrainingText readPairs(std::string_view bytes, const std::string& name, const TextOptions& options) {
    const std::string text = plainTextOf(bytes, name, options);
    const std::string_view separator = pairSeparatorOf(text, name);
    const std::vector<TableLine> rows = rowsSplitBy(text, separator);
    const std::size_t width = usualWidthOf(rows);
    const PairColumns columns = pairColumnsOf(rows, width);

    TrainingText pairs{.pairs = true};
    if (width > 2)
        pairs.account.push_back(
            Message("Of its %1 columns, column %2 is the source and column %3 the target.", width,
                    columns[0] + 1, columns[1] + 1));
    SkippedRows halves;
    SkippedRows overlong;
    SkippedRows overfull;
    bool first = true;
    for (const TableLine& row : rows) {
        const std::string source = sentenceIn(row, columns[0]);
        const std::string target = sentenceIn(row, columns[1]);
        if (source.empty() || target.empty()) {
            halves.add(row);
            continue;
        }
        // Where sentences can hold the separator, there is no telling which of them parts the two.
        const bool extra = !sentenceIn(row, width).empty();
        if (extra && separator != "\t")
            throw Error("Line %1 of %2 has more “%3” than the other lines. Put a sentence that holds one in "
                        "double quotes, or part the columns with tabs.",
                        row.number, name, separator);
        if (std::exchange(first, false) &&
            options.header.value_or(isColumnName(source) && isColumnName(target)))
            pairs.account.push_back(Message("Line %1 is taken for a header: “%2”, “%3”.", row.number,
                                            excerptOf(source), excerptOf(target)));
        else if (extra)
            overfull.add(row);
        else if (std::max(source.size(), target.size()) > maxPassageBytes)
            overlong.add(row);
        else
            pairs.lines += source + '\t' + target + '\n';
    }
    if (halves.count > 0)
        pairs.account.push_back(
            Message("Lines that lack one side of a pair are left out: %1, from line %2 on.", halves.count,
                    halves.first));
    if (overfull.count > 0)
        pairs.account.push_back(
            Message("Lines with more tabs than the others are left out: %1, from line %2 on.", overfull.count,
                    overfull.first));
    if (overlong.count > 0)
        pairs.account.push_back(
            Message("Pairs with a side of more than %1 bytes are left out: %2, from line %3 on.",
                    maxPassageBytes, overlong.count, overlong.first));
    if (pairs.lines.empty())
        throw Error("%1 has no pair with both sides of 1 to %2 bytes.", name, maxPassageBytes);
    return pairs;
}

} // namespace attnlab
