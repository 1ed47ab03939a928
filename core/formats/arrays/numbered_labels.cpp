#include "core/formats/arrays/numbered_labels.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace attnlab {
namespace {

TableCells cellsFrom(const TableLine& row, std::size_t from) {
    return TableCells(row.cells).subspan(std::min(from, row.cells.size()));
}

/// The rows from one column on.
struct Block {
    TableLines rows;
    std::size_t from = 0;

    bool isSquare() const { return rows.size() + from == rows[0].cells.size(); }
    bool sumsToOne() const { return rowsSumToOne(rows, from); }
    bool has(bool (*is)(const TableCell&)) const {
        return std::ranges::any_of(
            rows, [&](const TableLine& row) { return std::ranges::any_of(cellsFrom(row, from), is); });
    }
};

/// 5, and not 5.0.
bool isWrittenAsInteger(const TableCell& cell) {
    return cell.isWhole() && cell.source.find_first_not_of("+-0123456789") == std::string_view::npos;
}

bool looksLikeIds(TableCells cells) {
    std::set<double> values;
    for (const TableCell& cell : cells)
        values.insert(cell.value);
    return values.size() > 1 && *values.begin() >= 0 && *values.rbegin() > 1;
}

/// `whole` is the table with the `edge` as numbers, and `rest` is it without.
LabelVerdict verdictOnEdge(TableCells edge, const Block& whole, const Block& rest) {
    using enum LabelVerdict;
    if (edge.size() < 2 || !std::ranges::all_of(edge, &TableCell::isWhole))
        return Numbers;
    const bool counts = countsUp(edge);
    const bool restSums = rest.sumsToOne();
    const bool wholeSums = whole.sumsToOne();
    if (restSums && !wholeSums && rest.has([](const TableCell& cell) { return cell.isFraction(); }))
        return counts ? Labels : looksLikeIds(edge) ? Unsure : Numbers;
    if (!counts || (wholeSums && !restSums) || !std::ranges::all_of(edge, isWrittenAsInteger))
        return Numbers;
    // pandas writes its labels as 0, 1, 2 and its floats as 5.0.
    const bool writtenApart = !rest.has(isWrittenAsInteger);
    const bool fromZero = edge[0].value == 0;
    if (edge.size() > 2) {
        if (writtenApart && (fromZero || rest.isSquare()))
            return Labels;
        return fromZero || writtenApart || rest.isSquare() ? Unsure : Numbers;
    }
    if (!fromZero || whole.isSquare())
        return Numbers;
    return writtenApart && rest.isSquare() ? Labels : Unsure;
}

} // namespace

bool countsUp(TableCells cells) {
    if (cells.empty() || (cells[0].value != 0 && cells[0].value != 1))
        return false;
    return std::ranges::adjacent_find(cells, [](const TableCell& a, const TableCell& b) {
               return b.value != a.value + 1;
           }) == cells.end();
}

bool rowsSumToOne(TableLines rows, std::size_t from) {
    return std::ranges::all_of(rows, [&](const TableLine& row) {
        double sum = 0;
        for (const TableCell& cell : cellsFrom(row, from))
            sum += cell.isNumber() ? cell.value : 0;
        return std::abs(sum - 1) <= 0.05 || std::ranges::none_of(cellsFrom(row, from), &TableCell::isNumber);
    });
}

LabelVerdict verdictOnFirstRow(TableLines rows) {
    if (rows.size() < 2)
        return LabelVerdict::Numbers;
    const std::size_t from = rows[0].cells[0].isNumber() ? 0 : 1;
    return verdictOnEdge(cellsFrom(rows[0], from), {rows, from}, {rows.subspan(1), from});
}

LabelVerdict verdictOnFirstColumn(TableLines rows) {
    if (rows[0].cells.size() < 2)
        return LabelVerdict::Numbers;
    std::vector<TableCell> column;
    for (const TableLine& row : rows)
        column.push_back(row.cells[0]);
    return verdictOnEdge(column, {rows, 0}, {rows, 1});
}

} // namespace attnlab
