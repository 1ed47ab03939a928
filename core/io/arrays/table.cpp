#include "core/io/arrays/table.h"

#include "core/error.h"
#include "core/io/arrays/cells.h"
#include "core/io/arrays/labels.h"
#include "core/text/unicode.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

namespace attnlab {
namespace {

using Cells = std::span<const TableCell>;
using Lines = std::span<const TableLine>;

Cells afterFirst(const TableLine& line) {
    return Cells(line.cells).subspan(1);
}

/// Python prints a matrix as [[1, 2], [3, 4]] or [[1 2] [3 4]], and may wrap its rows.
bool isPrintedList(std::string_view text) {
    const auto start = text.find_first_not_of("[ \t\r\n");
    return start != std::string_view::npos && text.find('[') < start &&
           text.find_first_not_of("[], \t\r\n0123456789.+-einfa") == std::string_view::npos;
}

std::string withoutBrackets(std::string_view list) {
    std::string text(list);
    for (char& c : text)
        c = c == ']' ? '\n' : c == '[' || c == ',' || c == '\n' || c == '\r' ? ' ' : c;
    return text;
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

/// Where the parts of a table are among a file's lines.
struct TableLayout {
    Lines rows;
    std::size_t width = 0;
    bool rowLabels = false;
    std::vector<std::string> columnLabels;
};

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
        layout.rowLabels = labels.size() == columns;
        layout.columnLabels = unguardedLabels(std::move(labels));
        return;
    }
}

TableLayout layoutOfTable(Lines lines) {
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

/// Throws unless every row is whole, and has only numbers with one kind of decimal mark.
void checkRows(const TableLayout& layout) {
    std::string_view withPoint;
    std::string_view withComma;
    for (const TableLine& row : layout.rows) {
        if (row.cells.size() != layout.width)
            throw Error("Line %1 has %2 cells, but the other rows have %3.", row.number, row.cells.size(),
                        layout.width);
        for (const TableCell& cell : Cells(row.cells).subspan(layout.rowLabels ? 1 : 0)) {
            if (cell.isText())
                throw Error("Line %1 has “%2” where a number should be.", row.number, excerptOf(cell.source));
            if (const auto mark = cell.source.find_first_of(".,"); mark != std::string_view::npos)
                (cell.source[mark] == '.' ? withPoint : withComma) = cell.source;
        }
        if (!withPoint.empty() && !withComma.empty())
            throw Error(
                "By line %1 the table has both %2 and %3. Use one decimal mark, and none for thousands.",
                row.number, excerptOf(withPoint), excerptOf(withComma));
    }
}

/// Whether the last row is called a total and is one: "sum" may also be a token.
bool endsInTotal(const PreciseMatrix& values, const std::vector<std::string>& labels) {
    static const std::set<std::string> names = {"Total", "total", "TOTAL", "Sum",  "sum",
                                                "Σ",     "合计",  "总计",  "总和", "Somme"};
    if (labels.size() < 3 || !names.contains(labels.back()))
        return false;
    const Eigen::Index rows = values.rows() - 1;
    const double rounding = 0.01 * static_cast<double>(rows);
    return ((values.topRows(rows).colwise().sum() - values.row(rows)).array().abs() <= rounding).all();
}

void dropTotals(NumberTable& table) {
    const Eigen::Index rows = table.values.rows() - (endsInTotal(table.values, table.rowLabels) ? 1 : 0);
    const Eigen::Index columns =
        table.values.cols() - (endsInTotal(table.values.transpose(), table.columnLabels) ? 1 : 0);
    table.values.conservativeResize(rows, columns);
    table.rowLabels.resize(std::min<std::size_t>(table.rowLabels.size(), rows));
    table.columnLabels.resize(std::min<std::size_t>(table.columnLabels.size(), columns));
}

} // namespace

NumberTable parseTable(std::string_view text) {
    if (isPrintedList(text))
        return parseTable(withoutBrackets(text));
    std::vector<TableLine> lines = splitTable(text);
    if (!lines.empty() && lines[0].cells[0].source.starts_with("sep="))
        lines.erase(lines.begin());
    dropMargins(lines);
    TableLayout layout = layoutOfTable(lines);
    checkRows(layout);

    const std::size_t skipped = layout.rowLabels ? 1 : 0;
    NumberTable table{.values = PreciseMatrix(layout.rows.size(), layout.width - skipped),
                      .columnLabels = std::move(layout.columnLabels)};
    double* value = table.values.data();
    for (const TableLine& row : layout.rows) {
        if (layout.rowLabels)
            table.rowLabels.push_back(row.cells[0].text());
        for (const TableCell& cell : Cells(row.cells).subspan(skipped))
            *value++ = cell.value;
    }
    table.rowLabels = unguardedLabels(std::move(table.rowLabels));
    dropTotals(table);
    return table;
}

} // namespace attnlab
