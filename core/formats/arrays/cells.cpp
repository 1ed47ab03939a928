#include "core/formats/arrays/cells.h"

#include "core/error.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <optional>

namespace attnlab {
namespace {

constexpr std::string_view runsOfSpaces = " ";
constexpr std::size_t sampleLines = 40;

bool isWordForMissing(std::string_view text) {
    constexpr std::array<std::string_view, 12> words = {"NA",   "N/A",  "n/a", "#N/A", "<NA>", "null",
                                                        "NULL", "None", "-",   "--",   "–",    "—"};
    return std::ranges::find(words, text) != words.end();
}

std::optional<double> spelledNumber(std::string_view text) {
    constexpr std::size_t longest = 400;
    double factor = 1;
    for (const std::string_view sign : {"+", "-", "−"}) {
        if (text.starts_with(sign)) {
            text.remove_prefix(sign.size());
            factor = sign == "+" ? 1 : -1;
            break;
        }
    }
    if (text == "∞")
        text = "inf";
    const bool percent = text.ends_with('%');
    if (percent)
        text = withoutPadding(text.substr(0, text.size() - 1));
    if (text.empty() || text.size() > longest || text[0] == '-' || text[0] == ',' || text.back() == ',')
        return std::nullopt;
    char digits[longest];
    char* last = digits;
    for (; !text.empty(); text.remove_prefix(1)) {
        // A Chinese keyboard types full-width digits and signs, which lie in ASCII's order.
        const bool wide = text.size() > 2 && text.starts_with("\xEF\xBC") && text[2] != '\x8C';
        text.remove_prefix(wide ? 2 : 0);
        *last++ = wide ? static_cast<char>(text[0] - '\x80' + ' ') : text[0] == ',' ? '.' : text[0];
    }
    double value = 0;
    const auto [end, fault] = std::from_chars(digits, last, value);
    if (end != last || fault != std::errc{})
        return std::nullopt;
    return factor * value / (percent ? 100 : 1);
}

/// Reads a text cell by cell, as RFC 4180 does, except that a stray quote is an ordinary character.
class CellReader {
public:
    CellReader(std::string_view text, std::string_view separator) : rest_(text), separator_(separator) {}

    SplitTable read(std::size_t mostLines) {
        constexpr std::size_t mostEmptyRows = 4097;
        SplitTable table{.separator = separator_};
        while (!rest_.empty() && table.lines.size() < mostLines) {
            TableLine line = nextLine();
            if (!std::ranges::all_of(line.cells, &TableCell::isEmpty)) {
                table.lines.push_back(std::move(line));
                continue;
            }
            cells_ -= line.cells.size();
            if (line.cells.size() > 1 && table.emptyRows.size() < mostEmptyRows)
                table.emptyRows.push_back(line.number);
        }
        return table;
    }

private:
    TableLine nextLine() {
        TableLine line{.number = ++lineNumber_, .source = rest_};
        do {
            if (++cells_ > maxTableCells)
                throw Error("The table has more than the limit of %1 cells. Save it as .npy.", maxTableCells);
            line.cells.push_back(nextCell());
        } while (skipSeparator());
        line.source.remove_suffix(rest_.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
        return line;
    }

    TableCell nextCell() {
        while (rest_.starts_with(' ') || (separator_ == runsOfSpaces && rest_.starts_with('\t')))
            rest_.remove_prefix(1);
        if (const auto close = closingQuote()) {
            const std::string_view inside = rest_.substr(1, *close - 1);
            lineNumber_ += static_cast<int>(std::ranges::count(inside, '\n'));
            rest_.remove_prefix(cellEnd(*close + 1));
            return tableCellOf(inside, true);
        }
        const std::string_view source = rest_.substr(0, cellEnd(0));
        rest_.remove_prefix(source.size());
        return tableCellOf(withoutPadding(source));
    }

    std::optional<std::size_t> closingQuote() const {
        if (!rest_.starts_with('"'))
            return std::nullopt;
        std::size_t at = rest_.find('"', 1);
        while (at != std::string_view::npos && rest_.substr(at).starts_with("\"\""))
            at = rest_.find('"', at + 2);
        if (at == std::string_view::npos ||
            !withoutPadding(rest_.substr(at + 1, cellEnd(at + 1) - at - 1)).empty())
            return std::nullopt;
        // A printed table doesn't quote, so a lone " is a token.
        if (separator_ == runsOfSpaces && rest_.substr(0, at).find_first_of("\r\n") != std::string_view::npos)
            return std::nullopt;
        return at;
    }

    bool separatorAt(std::size_t at) const {
        return rest_.substr(at).starts_with(separator_) || (separator_ == runsOfSpaces && rest_[at] == '\t');
    }

    bool lineEndAt(std::size_t at) const {
        return at >= rest_.size() || rest_[at] == '\n' || rest_[at] == '\r';
    }

    std::size_t cellEnd(std::size_t at) const {
        while (!lineEndAt(at) && !separatorAt(at))
            ++at;
        return at;
    }

    bool skipSeparator() {
        if (lineEndAt(0))
            return false;
        if (separator_ != runsOfSpaces) {
            rest_.remove_prefix(separator_.size());
            return true;
        }
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return !lineEndAt(0);
    }

    std::string_view rest_;
    std::string_view separator_;
    int lineNumber_ = 0;
    std::size_t cells_ = 0;
};

/// The digits that a separator makes part of numbers, then how many numbers those are.
std::pair<std::size_t, std::size_t> separatorMerit(std::string_view text, std::string_view separator) {
    std::size_t digits = 0;
    std::size_t allNumbers = 0;
    const std::vector<TableLine> lines = CellReader(text, separator).read(sampleLines).lines;
    std::map<std::size_t, std::size_t> linesOfWidth;
    for (const TableLine& line : lines)
        ++linesOfWidth[line.cells.size()];
    for (const TableLine& line : lines) {
        const auto words = std::ranges::count_if(line.cells, &TableCell::isText);
        const auto numbers = std::ranges::count_if(line.cells, &TableCell::isNumber);
        // A line of mostly words is a title, unless it is like the others, as in a long table.
        if (words > 1 && words >= numbers && 2 * linesOfWidth[line.cells.size()] <= lines.size())
            continue;
        allNumbers += static_cast<std::size_t>(numbers);
        for (const TableCell& cell : line.cells)
            if (cell.isNumber())
                digits += std::ranges::count_if(cell.source, [](char c) { return c >= '0' && c <= '9'; });
    }
    // Spaces also pull numbers out of titles and labels, so they have to win clearly.
    return {digits * (separator == runsOfSpaces ? 3 : 4), allNumbers};
}

/// Whether it is labelled as this program and pandas write it. Then no digits within labels can speak for
/// another separator.
bool isExportedCsv(std::string_view text) {
    if (!text.starts_with(','))
        return false;
    const std::vector<TableLine> lines = CellReader(text, ",").read(sampleLines).lines;
    return lines.size() > 1 && std::all_of(lines.begin() + 1, lines.end(), [&](const TableLine& row) {
               return row.cells.size() == lines[0].cells.size() &&
                      std::none_of(row.cells.begin() + 1, row.cells.end(), std::mem_fn(&TableCell::isText));
           });
}

} // namespace

std::string_view withoutPadding(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\u00A0", "\u202F", "\u3000", "\u200B"}) {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.ends_with(space))
                text.remove_suffix(space.size());
        }
    }
    return text;
}

bool isSpreadsheetError(std::string_view text) {
    constexpr std::array<std::string_view, 6> errors = {"#DIV/0!", "#VALUE!", "#REF!",
                                                        "#NAME?",  "#NUM!",   "#NULL!"};
    return std::ranges::find(errors, text) != errors.end();
}

std::string TableCell::text() const {
    std::string text;
    for (std::size_t i = 0; i < source.size(); i += quoted && source[i] == '"' ? 2 : 1)
        text += source[i];
    return text;
}

TableCell tableCellOf(std::string_view source, bool quoted) {
    using enum TableCell::Type;
    const std::string_view bare = withoutPadding(source);
    const std::optional<double> number = spelledNumber(bare);
    const double value = number.value_or(std::numeric_limits<double>::quiet_NaN());
    TableCell::Type type = source.empty() ? Empty : Text;
    if (!std::isnan(value))
        type = value == std::floor(value) ? Whole : Fraction;
    else if (number || isWordForMissing(bare) || isSpreadsheetError(bare))
        type = Missing;
    return {source, value, type, quoted};
}

SplitTable splitTable(std::string_view text, std::string_view separator) {
    return CellReader(text, separator).read(maxTableCells);
}

SplitTable splitTable(std::string_view text) {
    if (isExportedCsv(text))
        return CellReader(text, ",").read(maxTableCells);
    std::string_view best = "\t";
    auto bestMerit = separatorMerit(text, best);
    for (const std::string_view separator : {";", ",", "|", "，", runsOfSpaces.data()}) {
        if (const auto merit = separatorMerit(text, separator); merit > bestMerit) {
            best = separator;
            bestMerit = merit;
        }
    }
    return CellReader(text, best).read(maxTableCells);
}

} // namespace attnlab
