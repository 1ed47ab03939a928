#include "core/formats/arrays/table_trim.h"

#include "core/error.h"

#include <algorithm>
#include <set>

namespace attnlab {
namespace {

bool isRule(const TableLine& line) {
    const auto isDashes = [](const TableCell& cell) {
        return cell.source.find_first_not_of(":-") == std::string_view::npos;
    };
    const auto isLong = [](const TableCell& cell) { return cell.source.size() > 2; };
    return std::ranges::all_of(line.cells, isDashes) && std::ranges::any_of(line.cells, isLong);
}

/// Drops the empty columns around a table that doesn't start at A1. Returns how many there were.
std::size_t dropMargins(std::vector<TableLine>& lines) {
    std::size_t left = maxTableCells;
    std::size_t right = 0;
    std::size_t widest = 0;
    for (const TableLine& line : lines) {
        widest = std::max(widest, line.cells.size());
        for (std::size_t i = 0; i < line.cells.size(); ++i) {
            if (!line.cells[i].isEmpty() && line.cells.size() > 1)
                left = std::min(left, i);
            if (!line.cells[i].isEmpty())
                right = std::max(right, i + 1);
        }
    }
    for (TableLine& line : lines) {
        line.cells.resize(std::min(line.cells.size(), right));
        if (line.cells.size() > left)
            line.cells.erase(line.cells.begin(), line.cells.begin() + static_cast<std::ptrdiff_t>(left));
    }
    return widest - right + (left < right ? left : 0);
}

bool isUnit(const TableCell& cell) {
    static const std::set<std::string_view> units = {
        "",      "-",     "–",    "—",     "%",    "a.u.",  "prob", "probability", "weight", "score",
        "logit", "float", "unit", "units", "Unit", "Units", "单位", "概率",        "权重"};
    std::string_view text = cell.source;
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']')))
        text = text.substr(1, text.size() - 2);
    return units.contains(text);
}

/// Drops a line of units, such as “%” or “[-]”, that comes right under the labels.
void dropUnits(std::vector<TableLine>& lines, std::vector<TableLine>& leftOut) {
    const auto hasFractions = [](const TableLine& line) {
        return std::ranges::any_of(line.cells, &TableCell::isFraction);
    };
    const auto isLabel = [](const TableCell& cell) { return !cell.isEmpty(); };
    for (std::size_t i = 1; i < lines.size() && !hasFractions(lines[i - 1]); ++i) {
        const TableLine& above = lines[i - 1];
        const bool labels =
            above.cells.size() > 1 && std::ranges::all_of(afterFirst(above), isLabel) &&
            (above.cells[0].isEmpty() || std::ranges::any_of(afterFirst(above), &TableCell::isText));
        const TableLine& line = lines[i];
        if (labels && line.cells.size() == above.cells.size() && std::ranges::all_of(line.cells, isUnit) &&
            std::ranges::any_of(afterFirst(line), isLabel)) {
            leftOut.push_back(line);
            lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
            return;
        }
    }
}

/// pandas prints a wide or tall table with “...” for its middle, or in several parts.
void refusePartialPrint(TableLines lines) {
    const auto isDots = [](const TableCell& cell) { return cell.source == "..."; };
    for (const TableLine& line : lines) {
        const auto dots = std::ranges::count_if(afterFirst(line), isDots);
        if (&line != lines.data() && dots > 0 &&
            std::ranges::count_if(afterFirst(line), &TableCell::isText) == dots)
            throw Error(
                "Line %1 has “...” in place of numbers: the table was printed abbreviated. Save it with "
                "to_csv().",
                line.number);
        if (&line == lines.data() && line.source.ends_with("  \\"))
            throw Error(
                "Line %1 ends in “\\”: the table was printed in several parts. Save it with to_csv().",
                line.number);
    }
}

} // namespace

TrimmedTable trimmedTable(std::string_view text) {
    TrimmedTable table{splitTable(text)};
    std::vector<TableLine>& lines = table.lines;
    if (!lines.empty() && lines[0].cells[0].source.starts_with("sep=") &&
        std::ranges::none_of(lines[0].cells, &TableCell::isNumber))
        lines.erase(lines.begin());
    if (table.separator == " ")
        refusePartialPrint(lines);
    // Markdown's rule and outer bars are part of its syntax.
    const bool markdown = table.separator == "|";
    if (!markdown)
        std::ranges::copy_if(lines, std::back_inserter(table.leftOut), isRule);
    std::erase_if(lines, isRule);
    const std::size_t margins = dropMargins(lines);
    table.emptyColumns = markdown ? 0 : margins;
    dropUnits(lines, table.leftOut);
    return table;
}

void takeOffLastWords(TrimmedTable& table) {
    const auto hasFraction = [](const TableLine& line) {
        return std::ranges::any_of(line.cells, &TableCell::isFraction);
    };
    const auto first = std::ranges::find_if(table.lines, hasFraction);
    if (first == table.lines.end() || first->cells.size() < 3 || table.separator == " ")
        return;
    const std::size_t width = first->cells.size();
    std::size_t words = 0;
    bool labelled = false;
    for (const TableLine& line : table.lines) {
        if (!hasFraction(line))
            continue;
        if (line.cells.size() != width || line.cells.back().isFraction())
            return;
        words += line.cells.back().isText() ? 1 : 0;
        labelled = labelled || line.cells[0].isText();
    }
    if (2 * words <= static_cast<std::size_t>(std::ranges::count_if(table.lines, hasFraction)) || words < 2)
        return;
    for (TableLine& line : table.lines) {
        if (line.cells.size() == width && labelled)
            line.cells.pop_back();
        else if (line.cells.size() == width && !std::ranges::all_of(afterFirst(line), &TableCell::isEmpty))
            std::rotate(line.cells.begin(), line.cells.end() - 1, line.cells.end());
    }
    table.onLastColumn = labelled ? Message("The last column has words, and is left out.")
                                  : Message("The last column has words, and is read as the first.");
}

} // namespace attnlab
