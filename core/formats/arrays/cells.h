#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

/// One cell of a table in a text, which it points into.
struct TableCell {
    /// Missing is a word such as NaN; a Fraction is any number that isn't whole.
    enum class Type : char { Empty, Text, Missing, Whole, Fraction };

    std::string_view source; ///< Without its quotes.
    double value = 0;        ///< NaN unless it is a number.
    Type type = Type::Empty;
    bool quoted = false;

    bool isEmpty() const { return type == Type::Empty; }
    bool isText() const { return type == Type::Text; }
    bool isNumber() const { return type == Type::Whole || type == Type::Fraction; }
    bool isFraction() const { return type == Type::Fraction; }
    bool isWhole() const { return type == Type::Whole; }
    std::string text() const;
};

struct TableLine {
    int number = 0; ///< From 1, as an editor counts.
    std::string_view source;
    std::vector<TableCell> cells;
};

using TableCells = std::span<const TableCell>;
using TableLines = std::span<const TableLine>;

inline TableCells afterFirst(const TableLine& line) {
    return TableCells(line.cells).subspan(1);
}

struct SplitTable {
    std::vector<TableLine> lines; ///< Those that aren't blank.
    std::string_view separator;   ///< A space stands for any run of spaces and tabs.
    std::vector<int> emptyRows;   ///< The numbers of the first lines that have only separators.
};

constexpr std::size_t maxTableCells = std::size_t{4097} * 4097;

/// Without the spaces, of any width, at its ends.
std::string_view withoutPadding(std::string_view text);

/// Reads 0.25, 0,25, 25%, 2.5e-1, −∞ and the words for a missing number.
TableCell tableCellOf(std::string_view source, bool quoted = false);

/// Such as #DIV/0!, which is read as a missing number.
bool isSpreadsheetError(std::string_view text);

/// Splits by whichever separator turns most of the text into numbers.
SplitTable splitTable(std::string_view text);
SplitTable splitTable(std::string_view text, std::string_view separator);

} // namespace attnlab
