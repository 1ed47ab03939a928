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

/// Counted before any is made, so a separator between quotes counts too.
void requireFewCells(std::string_view text, std::string_view separator, const std::string& name) {
    const auto count = [&](char c) { return static_cast<std::size_t>(std::ranges::count(text, c)); };
    if (count('\n') + count(separator[0]) / separator.size() > maxTableCells)
        throw Error("%1 has more than %2 cells. Keep only the two columns of sentences.", name,
                    maxTableCells);
}

std::string sentenceIn(const TableLine& row, std::size_t column) {
    std::string text = column < row.cells.size() ? row.cells[column].text() : std::string();
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return std::string(withoutPadding(text));
}

/// Passes over columns of row numbers, and empty ones, if that leaves two.
PairColumns pairColumnsOf(const std::vector<TableLine>& rows, std::size_t width) {
    std::vector<std::size_t> filled(width);
    for (const TableLine& row : rows)
        for (std::size_t column = 0; column < std::min(width, row.cells.size()); ++column)
            filled[column] += row.cells[column].isEmpty() || row.cells[column].isWhole() ? 0 : 1;
    std::vector<std::size_t> texts;
    for (std::size_t column = 0; column < width; ++column)
        if (2 * filled[column] > rows.size())
            texts.push_back(column);
    return texts.size() < 2 ? PairColumns{0, 1} : PairColumns{texts[0], texts[1]};
}

constexpr std::string_view sourceColumnNames =
    " source src input question prompt original from 原文 源语言 输入 问题 ";
constexpr std::string_view targetColumnNames =
    " target tgt trg output answer response translation to 译文 目标语言 输出 答案 ";
constexpr std::string_view otherColumnNames =
    " sentence text lang language english chinese french german spanish japanese russian korean italian "
    "portuguese mandarin en zh cn fr de es ja ru ko it pt eng cmn fra deu spa jpn anglais français "
    "中文 英文 汉语 英语 法语 法文 德语 日语 中文句子 英文句子 ";

enum class ColumnName { None, Other, Source, Target };

/// Such as "English", "source_text" and "中文句子".
ColumnName columnNameIn(std::string text) {
    for (char& c : text)
        c = c >= 'A' && c <= 'Z'                             ? static_cast<char>(c - 'A' + 'a')
            : c == '_' || c == '-' || (c >= '0' && c <= '9') ? ' '
                                                             : c;
    std::istringstream words(text);
    ColumnName name = ColumnName::None;
    for (std::string word; words >> word;) {
        const auto isAmong = [&](std::string_view names) {
            return names.find(' ' + word + ' ') != std::string_view::npos;
        };
        const ColumnName part = isAmong(sourceColumnNames)   ? ColumnName::Source
                                : isAmong(targetColumnNames) ? ColumnName::Target
                                : isAmong(otherColumnNames)  ? ColumnName::Other
                                                             : ColumnName::None;
        if (part == ColumnName::None)
            return part;
        name = std::max(name, part);
    }
    return name;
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
    requireFewCells(text, separator, name);
    const std::vector<TableLine> rows = rowsSplitBy(text, separator);
    const std::size_t width = usualWidthOf(rows);
    PairColumns columns = pairColumnsOf(rows, width);

    TrainingText pairs{.pairs = true};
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
        const bool opening = std::exchange(first, false);
        if (opening && options.header.value_or(columnNameIn(source) != ColumnName::None &&
                                               columnNameIn(target) != ColumnName::None)) {
            pairs.account.push_back(Message("Line %1 is taken for a header: “%2”, “%3”.", row.number,
                                            excerptOf(source), excerptOf(target)));
            if (columnNameIn(source) == ColumnName::Target && columnNameIn(target) == ColumnName::Source)
                std::swap(columns[0], columns[1]);
        } else if (extra) {
            overfull.add(row);
        } else if (std::max(source.size(), target.size()) > maxPassageBytes) {
            overlong.add(row);
        } else {
            pairs.lines += source + '\t' + target + '\n';
        }
    }
    if (width > 2 || columns[0] > columns[1])
        pairs.account.insert(pairs.account.begin(),
                             Message("Of its %1 columns, column %2 is the source and column %3 the target.",
                                     width, columns[0] + 1, columns[1] + 1));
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
