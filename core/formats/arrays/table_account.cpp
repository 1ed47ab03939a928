#include "core/formats/arrays/table_account.h"

#include "core/io/unicode.h"

#include <algorithm>

namespace attnlab {
namespace {

void accountForLabels(const TableLayout& layout, std::vector<Message>& account) {
    const TableLine* heading = layout.heading;
    if (heading && layout.rowLabels) {
        if (!heading->cells[0].isEmpty())
            account.push_back(Message("Line %1 and the first column are taken for labels.", heading->number));
    } else if (heading) {
        account.push_back(Message("Line %1 is taken for the keys' labels.", heading->number));
    } else if (layout.rowLabels) {
        account.push_back(Message("The first column is taken for the queries' labels."));
    }
}

void accountForCells(const TableLayout& layout, std::vector<Message>& account) {
    bool error = false;
    bool comma = false;
    for (const TableLine& row : layout.rows) {
        for (const TableCell& cell : TableCells(row.cells).subspan(layout.rowLabels ? 1 : 0)) {
            if (!error && !cell.isNumber() && isSpreadsheetError(cell.source)) {
                error = true;
                account.push_back(
                    Message("Spreadsheet errors, such as %1 on line %2, are read as missing numbers.",
                            cell.source, row.number));
            }
            // Only such a number could be meant as thousands.
            const std::size_t mark = cell.source.find(',');
            if (!comma && mark != std::string_view::npos && mark + 4 == cell.source.size() &&
                std::abs(cell.value) >= 1) {
                comma = true;
                account.push_back(
                    Message("The comma in %1 is read as a decimal mark.", excerptOf(cell.source)));
            }
        }
    }
}

/// Whether blank lines part the rows into several squares, as when heads are saved one after another.
bool isSeveralSquares(TableLines rows, std::size_t columns) {
    if (columns < 2 || rows.size() <= columns || rows.size() % columns != 0)
        return false;
    for (std::size_t i = 1; i < rows.size(); ++i)
        if ((rows[i].number > rows[i - 1].number + 1) != (i % columns == 0))
            return false;
    return true;
}

} // namespace

void accountForLeftOut(const std::map<int, std::string_view>& lines, std::vector<Message>& account) {
    constexpr std::size_t mostQuoted = 4;
    std::size_t quoted = 0;
    for (const auto& [number, source] : lines) {
        if (quoted++ == mostQuoted)
            return account.push_back(Message("More lines are left out: %1, up to line %2.",
                                             lines.size() - mostQuoted, lines.rbegin()->first));
        account.push_back(Message("Line %1 is left out: “%2”.", number, excerptOf(withoutPadding(source))));
    }
}

void accountForFrame(const TrimmedTable& text, TableLines rows, const TableLine* heading,
                     std::vector<Message>& account) {
    if (text.separator == ";" || text.separator == "，")
        account.push_back(Message("The cells are separated by “%1”.", text.separator));
    std::map<int, std::string_view> leftOut;
    const auto leave = [&](const TableLine& line) {
        leftOut[line.number] = line.source.substr(0, line.source.find_last_not_of(text.separator[0]) + 1);
    };
    std::ranges::for_each(text.leftOut, leave);
    for (const TableLine& line : text.lines)
        if (&line != heading && (&line < &rows.front() || &line > &rows.back()))
            leave(line);
    accountForLeftOut(leftOut, account);
    if (text.emptyColumns > 0)
        account.push_back(Message("Empty columns at the sides, left out: %1.", text.emptyColumns));
}

void accountForLayout(const TrimmedTable& text, const TableLayout& layout, NumberTable& table) {
    if (text.onLastColumn)
        table.account.push_back(*text.onLastColumn);
    accountForLabels(layout, table.account);
    accountForFrame(text, layout.rows, layout.heading, table.account);
    accountForCells(layout, table.account);
    if (const auto columns = static_cast<std::size_t>(table.values.cols());
        isSeveralSquares(layout.rows, columns))
        table.warnings.push_back(
            Message("The file has %1 tables with blank lines between them. They are shown as one.",
                    layout.rows.size() / columns));
}

} // namespace attnlab
