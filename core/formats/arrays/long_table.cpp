#include "core/formats/arrays/long_table.h"

#include "core/formats/arrays/long_axes.h"
#include "core/formats/arrays/table_account.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

void checkPairs(const LongLayout& layout) {
    for (const TableLine& row : layout.rows) {
        if (row.cells.size() != layout.names.size())
            throw Error("Line %1 has %2 cells, but the other rows have %3.", row.number, row.cells.size(),
                        layout.names.size());
        if (const TableCell& cell = row.cells[*layout.value]; cell.isText())
            throw Error("Line %1 has “%2” where a number should be.", row.number, excerptOf(cell.source));
    }
}

/// Whether the numbers of each thing on that axis sum to 1, in every matrix.
bool sumsToOneOver(const LongLayout& layout, const LongAxes& axes, const LongAxis& axis, double rounding) {
    std::map<std::pair<std::size_t, std::size_t>, double> sums;
    for (std::size_t row = 0; row < layout.rows.size(); ++row)
        if (const TableCell& cell = layout.rows[row].cells[*layout.value]; cell.isNumber())
            sums[{axes.matrixOf(row), axis.ofRow[row]}] += cell.value;
    return std::ranges::all_of(sums, [&](const auto& sum) { return std::abs(sum.second - 1) <= rounding; });
}

std::string nameOfSide(const LongLayout& layout, const LongLayout::Side& side) {
    return excerptOf(layout.names[side.token ? *side.token : *side.position]);
}

/// Where no name says which side is the queries, it is the one whose numbers sum to 1, or else the left one.
void orient(LongLayout& layout, LongAxes& axes, std::vector<Message>& warnings) {
    const bool asIs = sumsToOneOver(layout, axes, axes.queries, 0.02);
    const bool turned = sumsToOneOver(layout, axes, axes.keys, 0.02);
    const auto place = [](const LongLayout::Side& side) { return side.token ? *side.token : *side.position; };
    if (asIs == turned ? place(layout.key) < place(layout.query) : turned) {
        std::swap(layout.query, layout.key);
        std::swap(axes.queries, axes.keys);
    }
    if (asIs == turned)
        warnings.push_back(
            Message("The file doesn't say which column is the queries. “%1” is taken for them.",
                    nameOfSide(layout, layout.query)));
}

/// The labels, unless they are 0, 1, 2 and so on.
std::string otherNumbering(const LongAxis& axis) {
    std::string list;
    bool fromZero = true;
    for (std::size_t i = 0; i < axis.size(); ++i) {
        fromZero = fromZero && tableCellOf(axis.labels[i]).value == static_cast<double>(i);
        list += (i > 0 ? ", " : "") + axis.labels[i];
    }
    return fromZero ? "" : excerptOf(list);
}

void accountForColumns(const LongLayout& layout, const LongAxes& axes, NumberTable& table) {
    const auto name = [&](LongLayout::Column column) { return excerptOf(layout.names[*column]); };
    table.account.push_back(
        Message("Read as a long table: %1 queries in “%2”, %3 keys in “%4”, numbers in “%5”.",
                axes.queries.size(), nameOfSide(layout, layout.query), axes.keys.size(),
                nameOfSide(layout, layout.key), name(layout.value)));
    if (layout.layer && layout.names[*layout.layer].starts_with('#'))
        table.account.push_back(Message("The column “%1” is taken for the layers.", name(layout.layer)));
    if (layout.head && layout.names[*layout.head].starts_with('#'))
        table.account.push_back(Message("The column “%1” is taken for the heads.", name(layout.head)));
    std::string unused;
    for (const std::size_t column : layout.unused)
        unused += (unused.empty() ? "" : ", ") + name(column);
    if (!unused.empty())
        table.account.push_back(Message("Columns that are left out: %1.", unused));
    if (const std::string list = otherNumbering(axes.layers); !list.empty())
        table.warnings.push_back(Message("The file's layers (%1) are numbered from 0 here.", list));
    if (const std::string list = otherNumbering(axes.heads); !list.empty())
        table.warnings.push_back(Message("The file's heads (%1) are numbered from 0 here.", list));
}

} // namespace

NumberTable tableOfPairs(const TrimmedTable& text, const LongLayout& found) {
    LongLayout layout = found;
    checkPairs(layout);
    LongAxes axes = axesOfPairs(layout);
    NumberTable table;
    if (!layout.sidesNamed)
        orient(layout, axes, table.warnings);
    accountForColumns(layout, axes, table);
    accountForFrame(text, layout.rows, layout.heading, table.account);

    const std::size_t keys = axes.keys.size();
    const std::size_t cells = valueCount({axes.layers.size(), axes.heads.size(), axes.queries.size(), keys});
    if (cells > maxTableCells)
        throw Error("The table has more than the limit of %1 cells. Save it as .npy.", maxTableCells);
    if (layout.layer || layout.head)
        table.stack = {axes.layers.size(), axes.heads.size()};
    table.values.setConstant(static_cast<Eigen::Index>(cells / keys), static_cast<Eigen::Index>(keys), NAN);
    const auto rowOf = [&](std::size_t row) {
        return table.values.data() +
               (axes.matrixOf(row) * axes.queries.size() + axes.queries.ofRow[row]) * keys;
    };
    // If the weights that are listed leave nothing over, as under a causal mask, the others are 0.
    const std::size_t unlisted = cells - layout.rows.size();
    if (unlisted > 0 && sumsToOneOver(layout, axes, axes.queries, 0.001)) {
        for (std::size_t row = 0; row < layout.rows.size(); ++row)
            if (std::isnan(*rowOf(row)) && layout.rows[row].cells[*layout.value].isNumber())
                std::fill_n(rowOf(row), keys, 0.0);
        table.account.push_back(
            Message("Pairs with no line: %1. They are 0 where a query's weights sum to 1.", unlisted));
    } else if (unlisted > 0) {
        table.account.push_back(
            Message("Pairs with no line: %1. They are read as missing numbers.", unlisted));
    }
    for (std::size_t row = 0; row < layout.rows.size(); ++row)
        rowOf(row)[axes.keys.ofRow[row]] = layout.rows[row].cells[*layout.value].value;
    table.rowLabels = std::move(axes.queries.labels);
    table.columnLabels = std::move(axes.keys.labels);
    return table;
}

} // namespace attnlab
