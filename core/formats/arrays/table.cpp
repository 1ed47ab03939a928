#include "core/formats/arrays/table.h"

#include "core/formats/arrays/labels.h"
#include "core/formats/arrays/long_table.h"
#include "core/formats/arrays/printed_arrays.h"
#include "core/formats/arrays/table_account.h"
#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab {
namespace {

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
    if (labels.size() < 3 || !isNameOfTotal(labels.back()))
        return false;
    const Eigen::Index rows = values.rows() - 1;
    const double rounding = 0.01 * static_cast<double>(rows);
    return ((values.topRows(rows).colwise().sum() - values.row(rows)).array().abs() <= rounding).all();
}

void dropTotals(NumberTable& table) {
    const bool row = endsInTotal(table.values, table.rowLabels);
    const bool column = endsInTotal(table.values.transpose(), table.columnLabels);
    table.values.conservativeResize(table.values.rows() - (row ? 1 : 0),
                                    table.values.cols() - (column ? 1 : 0));
    if (row) {
        table.account.push_back(
            Message("The last row, “%1”, is a total and is left out.", table.rowLabels.back()));
        table.rowLabels.pop_back();
    }
    if (column) {
        table.account.push_back(
            Message("The last column, “%1”, is a total and is left out.", table.columnLabels.back()));
        table.columnLabels.pop_back();
    }
}

/// Without an index, pandas writes a row of NaN as a spreadsheet writes a gap: only separators. They count as
/// rows if that makes the table square.
std::vector<int> missingRows(const TrimmedTable& text, const TableLayout& layout) {
    const bool bare = layout.rows.size() + (layout.heading ? 1 : 0) == text.lines.size() && !layout.rowLabels;
    const bool square = layout.rows.size() + text.emptyRows.size() == layout.width;
    if (!bare || !square || text.emptyRows.empty() ||
        (layout.heading && layout.heading->number > text.emptyRows[0]))
        return {};
    return text.emptyRows;
}

NumberTable matrixOf(const TrimmedTable& text, const TableLayout& layout) {
    checkRows(layout);
    const std::vector<int> missing = missingRows(text, layout);
    const std::size_t skipped = layout.rowLabels ? 1 : 0;
    NumberTable table{.values =
                          PreciseMatrix::Constant(std::ssize(layout.rows) + std::ssize(missing),
                                                  static_cast<Eigen::Index>(layout.width - skipped), NAN),
                      .columnLabels = layout.columnLabels};
    Eigen::Index count = 0;
    for (const TableLine& row : layout.rows) {
        if (layout.rowLabels)
            table.rowLabels.push_back(row.cells[0].text());
        const Eigen::Index place =
            count++ + (std::ranges::lower_bound(missing, row.number) - missing.begin());
        std::ranges::transform(TableCells(row.cells).subspan(skipped), &table.values(place, 0),
                               &TableCell::value);
    }
    table.rowLabels = unguardedLabels(std::move(table.rowLabels));
    accountForLayout(text, layout, table);
    if (!missing.empty())
        table.account.push_back(Message("Rows of empty cells, read as missing numbers: %1, from line %2.",
                                        missing.size(), missing[0]));
    else if (!text.emptyRows.empty() && !layout.rowLabels)
        table.account.push_back(Message("Rows of empty cells, left out: %1, from line %2.",
                                        text.emptyRows.size(), text.emptyRows[0]));
    dropTotals(table);
    return table;
}

NumberTable tableOf(std::string_view source, const TextOptions& options, bool asks) {
    TrimmedTable text = trimmedTable(source);
    const std::optional<LongLayout> pairs = longLayoutOf(text.lines, options);
    if (pairs && !pairs->question)
        return tableOfPairs(text, *pairs);
    if (pairs && asks)
        throw *pairs->question;
    if (options.index != false)
        takeOffLastWords(text);
    const TableLayout layout = layoutOfTable(text.lines, options);
    if (layout.question && asks)
        throw *layout.question;
    return matrixOf(text, layout);
}

} // namespace

NumberTable parseTable(std::string_view text, const TextOptions& options) {
    return tableOf(text, options, true);
}

NumberTable parsePastedMatrix(std::string_view text) {
    std::vector<NumberTable> tables = parsePrintedArrays(text);
    if (tables.empty())
        tables.push_back(tableOf(text, {}, false));
    if (tables.size() > 1 || valueCount(tables[0].stack) > 1)
        throw Error("This is more than one matrix. Paste one at a time.");
    return std::move(tables[0]);
}

} // namespace attnlab
