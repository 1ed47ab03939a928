#include "core/formats/arrays/long_rows.h"

#include "core/formats/arrays/labels.h"
#include "core/formats/arrays/long_names.h"
#include "core/formats/arrays/numbered_labels.h"

#include <algorithm>
#include <map>

namespace attnlab {
namespace {

constexpr std::size_t widestLongTable = 24;

std::size_t commonestWidth(TableLines lines) {
    std::map<std::size_t, std::size_t> counts{{0, 0}};
    for (const TableLine& line : lines)
        counts[line.cells.size()] += std::ranges::any_of(line.cells, &TableCell::isNumber) ? 1 : 0;
    return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

bool isColumnName(const TableCell& cell) {
    return columnNamed(cell.source).role != ColumnRole::Other;
}

/// Rows whose number is missing can lie between the heading and the first number, so names count for more
/// than nearness. As pandas prints a table, its index has no heading.
const TableLine* longHeadingAmong(TableLines above, std::size_t width) {
    const auto fits = [&](const TableLine& line) {
        return line.cells.size() == width || line.cells.size() + 1 == width;
    };
    const auto isWord = [](const TableCell& cell) { return cell.isText() && isColumnName(cell); };
    const TableLine* best = nullptr;
    std::ptrdiff_t mostNames = 1;
    for (auto line = above.rbegin(); line != above.rend() && fits(*line); ++line) {
        if (const auto names = std::ranges::count_if(line->cells, isWord); names > mostNames) {
            best = &*line;
            mostNames = names;
        }
    }
    if (best || above.empty() || !fits(above.back()))
        return best;
    return above.back().cells.back().isText() ? &above.back() : nullptr;
}

/// pandas numbers the columns that have no name.
bool isNumberedLongHeading(TableCells cells) {
    return countsUp(cells) || (cells.back().source == "0" && cells.size() > 2 && !cells[1].isNumber() &&
                               std::ranges::all_of(cells, isColumnName));
}

bool isLongTotal(const TableLine& line) {
    return isNameOfTotal(line.cells[0].source) && std::ranges::any_of(line.cells, &TableCell::isEmpty) &&
           std::ranges::none_of(afterFirst(line), &TableCell::isText);
}

} // namespace

std::optional<LongRows> longRowsAmong(TableLines lines, std::optional<bool> header) {
    const std::size_t width = commonestWidth(lines);
    if (width < 3 || width > widestLongTable)
        return std::nullopt;
    const auto hasNumber = [&](const TableLine& line) {
        return line.cells.size() == width && std::ranges::any_of(line.cells, &TableCell::isNumber);
    };
    LongRows found;
    auto first = std::ranges::find_if(lines, hasNumber);
    auto last = std::find_if(lines.rbegin(), lines.rend(), hasNumber).base();
    if (header != false)
        found.heading = longHeadingAmong({lines.begin(), first}, width);
    if (!found.heading && header.value_or(isNumberedLongHeading(first->cells)))
        found.heading = &*first;
    if (found.heading)
        first = lines.begin() + (found.heading - lines.data()) + 1;
    // Right under the rows, a line with several cells is one of them that is cut off or has no number.
    while (last != lines.end() && last->number == last[-1].number + 1 && last->cells.size() > 1 &&
           last->cells.size() <= width && !last->cells[1].isEmpty() && !last->source.starts_with('#'))
        ++last;
    found.rows = {first, last != first && isLongTotal(last[-1]) ? last - 1 : last};
    if (found.heading) {
        found.names.resize(width - found.heading->cells.size());
        for (const TableCell& cell : found.heading->cells)
            found.names.push_back(cell.text());
    }
    found.names.resize(width);
    return found;
}

} // namespace attnlab
