#include "core/io/arrays/table_layout.h"

#include "core/error.h"
#include "core/io/arrays/labels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace attnlab {
namespace {

using Cells = std::span<const TableCell>;
using Lines = std::span<const TableLine>;

Cells afterFirst(const TableLine& line) {
    return Cells(line.cells).subspan(1);
}

/// Drops Markdown's rule and the empty columns around a table that doesn't start at A1.
void dropMargins(std::vector<TableLine>& lines) {
    std::erase_if(lines, [](const TableLine& line) {
        const auto isRule = [](const TableCell& cell) {
            return cell.source.find_first_not_of(":-") == std::string_view::npos;
        };
        const auto isLong = [](const TableCell& cell) { return cell.source.size() > 2; };
        return std::ranges::all_of(line.cells, isRule) && std::ranges::any_of(line.cells, isLong);
    });
    std::size_t left = maxTableCells;
    std::size_t right = 0;
    for (const TableLine& line : lines) {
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
void dropUnits(std::vector<TableLine>& lines) {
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
            lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
            return;
        }
    }
}

std::size_t usualWidth(Lines lines) {
    std::map<std::size_t, int> counts;
    for (const TableLine& line : lines)
        if (std::ranges::any_of(line.cells, &TableCell::isNumber))
            counts[line.cells.size()] += std::ranges::any_of(line.cells, &TableCell::isFraction) ? 3 : 1;
    const auto lessUsual = [](const auto& a, const auto& b) {
        return std::pair(a.second, a.first) < std::pair(b.second, b.first);
    };
    return counts.empty() ? 0 : std::ranges::max_element(counts, lessUsual)->first;
}

/// A row of numbers with a slip in it counts too, so that it is reported and not taken for a heading.
bool holdsNumbers(const TableLine& line, std::size_t width) {
    const auto words = std::ranges::count_if(afterFirst(line), &TableCell::isText);
    const auto fractions = std::ranges::count_if(line.cells, &TableCell::isFraction);
    if (line.cells[0].isText() && (fractions == 0 || line.cells[0].source.starts_with("# ")) &&
        line.cells.size() != width)
        return false;
    if (words > 0)
        return fractions >= words && !line.cells[0].isEmpty();
    return std::ranges::any_of(line.cells,
                               [](const TableCell& cell) { return !cell.isText() && !cell.isEmpty(); });
}

/// Whether the cells count up from 0 or 1, as the labels that pandas and R make up do.
bool countsUp(Cells cells) {
    if (cells.empty() || (cells[0].value != 0 && cells[0].value != 1))
        return false;
    return std::ranges::adjacent_find(cells, [](const TableCell& a, const TableCell& b) {
               return b.value != a.value + 1;
           }) == cells.end();
}

/// Whether the rows, from one column on, are attention weights: then a counter beside them is no data.
bool areWeights(Lines rows, std::size_t from) {
    bool anyFraction = false;
    for (const TableLine& row : rows) {
        double sum = 0;
        for (const TableCell& cell : Cells(row.cells).subspan(std::min(from, row.cells.size()))) {
            sum += cell.isNumber() ? cell.value : 0;
            anyFraction = anyFraction || cell.isFraction();
        }
        if (std::abs(sum - 1) > 0.05)
            return false;
    }
    return anyFraction;
}

/// Whether a first row of numbers only labels the columns.
bool isNumberedHeading(Lines rows) {
    const TableLine& first = rows[0];
    const Lines rest = rows.subspan(1);
    if (rest.empty() || std::ranges::any_of(afterFirst(first), &TableCell::isFraction))
        return false;
    if (first.cells[0].isEmpty())
        return std::ranges::none_of(rest, [](const TableLine& row) { return row.cells[0].isEmpty(); });
    if (first.cells.size() + 1 == rest[0].cells.size())
        return countsUp(first.cells);
    if (first.cells[0].isText())
        return first.cells.size() > 3 && countsUp(afterFirst(first)) && areWeights(rest, 1);
    return first.cells.size() > 2 && countsUp(first.cells) && areWeights(rest, 0);
}

/// Without the "# " that numpy.savetxt puts before a heading.
std::vector<std::string> headingLabels(const TableLine& line, std::size_t width) {
    std::vector<std::string> labels;
    for (const TableCell& cell : line.cells)
        labels.push_back(cell.text());
    if (labels[0] == "#" && labels.size() > width)
        labels.erase(labels.begin());
    else if (labels[0].starts_with("# ") && !line.cells[0].quoted)
        labels[0].erase(0, 2);
    return labels;
}

bool firstColumnIsLabels(Lines rows) {
    std::vector<TableCell> column;
    for (const TableLine& row : rows)
        column.push_back(row.cells[0]);
    const auto words = std::ranges::count_if(column, &TableCell::isText);
    if (words > 0)
        return words > std::ranges::count_if(column, &TableCell::isFraction);
    return column.size() > 1 && countsUp(column) && areWeights(rows, 1);
}

/// Above the labels may stand the names of groups of columns, which repeat or leave gaps. Any other full line
/// could itself be the labels, with units or remarks under it.
void refuseTwoHeadings(const TableLine& upper, const TableLine& lower) {
    const Cells names = afterFirst(upper);
    if (upper.number + 1 == lower.number && upper.cells.size() == lower.cells.size() && names.size() > 1 &&
        std::ranges::none_of(names, &TableCell::isEmpty) &&
        std::ranges::adjacent_find(names, {}, &TableCell::source) == names.end())
        throw Error("Lines %1 and %2 could each be the labels of the columns. Delete one of them.",
                    upper.number, lower.number);
}

/// The heading is the nearest line above the rows that has a label for each column. The others are titles.
void findHeading(Lines above, TableLayout& layout) {
    for (auto line = above.rbegin(); line != above.rend(); ++line) {
        if (layout.width > 1 && std::ranges::all_of(afterFirst(*line), &TableCell::isEmpty) &&
            !(layout.rowLabels && layout.width == 2 && line->cells.size() == 1))
            continue;
        std::vector<std::string> labels = headingLabels(*line, layout.width);
        const bool corner = line->cells[0].isEmpty();
        const std::size_t columns = layout.width - 1;
        if (labels.size() == layout.width && (corner || layout.rowLabels))
            labels.erase(labels.begin());
        else if (labels.size() != layout.width &&
                 !(labels.size() == columns && layout.rowLabels && !corner)) {
            if (corner)
                throw Error("Line %1 has %2 labels, but the rows have %3 numbers.", line->number,
                            labels.size() - 1, columns);
            continue;
        }
        if (line + 1 != above.rend())
            refuseTwoHeadings(line[1], *line);
        layout.rowLabels = labels.size() == columns;
        layout.columnLabels = unguardedLabels(std::move(labels));
        return;
    }
}

} // namespace

TableLayout layoutOfTable(std::vector<TableLine>& lines) {
    if (!lines.empty() && lines[0].cells[0].source.starts_with("sep=") &&
        std::ranges::none_of(lines[0].cells, &TableCell::isNumber))
        lines.erase(lines.begin());
    dropMargins(lines);
    dropUnits(lines);
    TableLayout layout{.width = usualWidth(lines)};
    const auto isRow = [&](const TableLine& line) { return holdsNumbers(line, layout.width); };
    auto first = std::ranges::find_if(lines, isRow);
    if (layout.width == 0 || first == lines.end())
        throw Error("There is no table of numbers here.");
    auto last = std::find_if(lines.rbegin(), lines.rend(), [&](const TableLine& line) {
                    return isRow(line) || std::ranges::any_of(afterFirst(line), &TableCell::isFraction) ||
                           (line.cells.size() == layout.width &&
                            std::ranges::any_of(line.cells, &TableCell::isNumber));
                }).base();
    if (isNumberedHeading({first, last}))
        ++first;
    layout.rowLabels = layout.width > 1 && firstColumnIsLabels({first, last});
    findHeading({lines.begin(), first}, layout);

    // A token with only blanks after it is a row of missing numbers; other such lines are titles and notes.
    const auto isBlankRow = [&](const TableLine& line) {
        return layout.rowLabels && line.cells.size() == layout.width &&
               std::ranges::all_of(afterFirst(line), &TableCell::isEmpty) &&
               std::ranges::count(layout.columnLabels, line.cells[0].text()) > 0;
    };
    while (first != lines.begin() && isBlankRow(first[-1]))
        --first;
    layout.rows = {first, std::find_if_not(last, lines.end(), isBlankRow)};
    return layout;
}

} // namespace attnlab
