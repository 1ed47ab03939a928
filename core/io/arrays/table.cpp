#include "core/io/arrays/table.h"

#include "core/error.h"
#include "core/io/arrays/labels.h"
#include "core/io/arrays/table_layout.h"
#include "core/text/unicode.h"

#include <algorithm>
#include <set>

namespace attnlab {
namespace {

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

/// Throws unless every row is whole, and has only numbers with one kind of decimal mark.
void checkRows(const TableLayout& layout) {
    std::string_view withPoint;
    std::string_view withComma;
    for (const TableLine& row : layout.rows) {
        if (row.cells.size() != layout.width)
            throw Error("Line %1 has %2 cells, but the other rows have %3.", row.number, row.cells.size(),
                        layout.width);
        for (const TableCell& cell : std::span(row.cells).subspan(layout.rowLabels ? 1 : 0)) {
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
    TableLayout layout = layoutOfTable(lines);
    checkRows(layout);

    const std::size_t skipped = layout.rowLabels ? 1 : 0;
    NumberTable table{.values = PreciseMatrix(layout.rows.size(), layout.width - skipped),
                      .columnLabels = std::move(layout.columnLabels)};
    double* value = table.values.data();
    for (const TableLine& row : layout.rows) {
        if (layout.rowLabels)
            table.rowLabels.push_back(row.cells[0].text());
        for (const TableCell& cell : std::span(row.cells).subspan(skipped))
            *value++ = cell.value;
    }
    table.rowLabels = unguardedLabels(std::move(table.rowLabels));
    dropTotals(table);
    return table;
}

} // namespace attnlab
