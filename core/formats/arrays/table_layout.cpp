#include "core/formats/arrays/table_layout.h"

#include "core/formats/arrays/labels.h"
#include "core/formats/arrays/numbered_labels.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <map>

namespace attnlab {
namespace {

std::size_t usualWidth(TableLines lines) {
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

/// Above the labels may stand the names of groups of columns, which repeat or leave gaps. Any other full line
/// could itself be the labels, with units or remarks under it.
void refuseTwoHeadings(const TableLine& upper, const TableLine& lower) {
    const TableCells names = afterFirst(upper);
    if (upper.number + 1 == lower.number && upper.cells.size() == lower.cells.size() && names.size() > 1 &&
        std::ranges::none_of(names, &TableCell::isEmpty) &&
        std::ranges::adjacent_find(names, {}, &TableCell::source) == names.end())
        throw Error("Lines %1 and %2 could each be the labels of the columns. Delete one of them.",
                    upper.number, lower.number);
}

bool firstColumnIsWords(TableLines rows) {
    const auto count = [&](auto is) {
        return std::ranges::count_if(rows, [&](const TableLine& row) { return (row.cells[0].*is)(); });
    };
    return count(&TableCell::isText) > count(&TableCell::isFraction);
}

/// The heading is the nearest line above the rows that has a label for each column. The others are titles.
const TableLine* headingAmong(TableLines above, std::size_t width, bool rowLabels) {
    for (auto line = above.rbegin(); line != above.rend(); ++line) {
        if (width > 1 && std::ranges::all_of(afterFirst(*line), &TableCell::isEmpty) &&
            !(rowLabels && width == 2 && line->cells.size() == 1))
            continue;
        const std::size_t labels = headingLabels(*line, width).size();
        // R and pandas can leave the corner out. Under a line that has one, this is a short row.
        const bool cornerAbove =
            line + 1 != above.rend() && line[1].cells.size() == width && line[1].cells[0].isEmpty();
        if (labels == width || line->cells[0].isEmpty() || (rowLabels && labels + 1 == width && !cornerAbove))
            return &*line;
    }
    return nullptr;
}

/// Whether the first of the lines with numbers labels the columns.
LabelVerdict verdictOnHeading(TableLines rows, bool headingAbove) {
    using enum LabelVerdict;
    const TableLine& first = rows[0];
    const TableLines rest = rows.subspan(1);
    if (rest.empty())
        return Numbers;
    const auto anyFirst = [&](auto is) {
        return std::ranges::any_of(rest, [&](const TableLine& row) { return (row.cells[0].*is)(); });
    };
    // An empty corner, unless it is a gap in a column of numbers.
    if (first.cells[0].isEmpty() && !anyFirst(&TableCell::isEmpty) &&
        (anyFirst(&TableCell::isText) || !anyFirst(&TableCell::isFraction))) {
        if (std::ranges::none_of(first.cells, &TableCell::isFraction))
            return Labels;
        return firstColumnIsWords(rest) && !headingAbove ? Unsure : Numbers;
    }
    const auto rowLabel = [](const TableLine& row) { return row.cells[0].source; };
    if (first.cells.size() + 1 == rest[0].cells.size() &&
        (countsUp(first.cells) || std::ranges::equal(first.cells, rest, {}, &TableCell::source, rowLabel)))
        return Labels;
    return headingAbove ? Numbers : verdictOnFirstRow(rows);
}

ReadingQuestion headerQuestion(const TableLine& line) {
    const std::string excerpt = excerptOf(line.source);
    return {
        Message("Line %1 (%2) could be the keys' labels or a row of numbers.", line.number, excerpt),
        Message(
            "Line %1 (%2) could be the keys' labels or a row of numbers. Pass --header yes or --header no.",
            line.number, excerpt)};
}

ReadingQuestion indexQuestion(TableLines rows) {
    const std::string first = excerptOf(rows[0].cells[0].source);
    const std::string last = excerptOf(rows.back().cells[0].source);
    return {
        Message("The first column (%1 to %2) could be the queries' labels or numbers.", first, last),
        Message("The first column (%1 to %2) could be the queries' labels or numbers. Pass --index yes or "
                "--index no.",
                first, last)};
}

/// Whether the first column is labels, once the heading is known.
bool hasRowLabels(TableLayout& layout) {
    if (layout.width < 2)
        return false;
    if (const TableLine* heading = layout.heading)
        if (heading->cells[0].isEmpty() || headingLabels(*heading, layout.width).size() + 1 == layout.width ||
            (heading->cells[0].isText() && heading->cells.size() > 2 && countsUp(afterFirst(*heading))))
            return true;
    if (firstColumnIsWords(layout.rows))
        return true;
    const LabelVerdict verdict = verdictOnFirstColumn(layout.rows);
    if (verdict == LabelVerdict::Unsure && !layout.question)
        layout.question = indexQuestion(layout.rows);
    return verdict == LabelVerdict::Labels;
}

/// As pandas saves a table whose rows are named by a layer, a head and a position.
void refuseSeveralIndexes(const TableLayout& layout) {
    for (std::size_t column = 1; column < 4 && column + 2 < layout.width; ++column) {
        const auto isIndex = [&](const TableLine& row) {
            return column < row.cells.size() && row.cells[column].isWhole();
        };
        const auto isWeight = [&](const TableLine& row) { return row.cells.back().isFraction(); };
        if (!std::ranges::all_of(layout.rows, isIndex) || rowsSumToOne(layout.rows, column))
            return;
        if (std::ranges::any_of(layout.rows, isWeight) && rowsSumToOne(layout.rows, column + 1))
            throw Error("The first %1 columns seem to be labels, and a matrix has one such column. Save one "
                        "head in a "
                        "file, or a long table.",
                        column + 1);
    }
}

void takeColumnLabels(TableLayout& layout) {
    std::vector<std::string> labels = headingLabels(*layout.heading, layout.width);
    const bool corner =
        layout.rowLabels && (labels.size() == layout.width || layout.heading->cells[0].isEmpty());
    if (corner)
        labels.erase(labels.begin());
    if (const std::size_t columns = layout.width - (layout.rowLabels ? 1 : 0); labels.size() != columns)
        throw Error("Line %1 has %2 labels, but the rows have %3 numbers.", layout.heading->number,
                    labels.size(), columns);
    layout.columnLabels = unguardedLabels(std::move(labels));
}

/// Whether a line next to the rows is one of them that is blank or cut short, and so no title or note.
bool isDamagedRow(const TableLine& line, const TableLine& neighbour, const TableLayout& layout) {
    if (!layout.rowLabels || std::ranges::any_of(afterFirst(line), &TableCell::isText))
        return false;
    const TableCell& label = line.cells[0];
    if (std::ranges::count(layout.columnLabels, unguardedLabels({label.text()})[0]) > 0)
        return true;
    return std::abs(line.number - neighbour.number) == 1 && line.cells.size() > 1 &&
           line.cells.size() < layout.width && !label.source.starts_with('#') && !label.source.ends_with(':');
}

} // namespace

TableLayout layoutOfTable(TableLines lines, const TextOptions& options) {
    TableLayout layout{.width = usualWidth(lines)};
    const auto isRow = [&](const TableLine& line) { return holdsNumbers(line, layout.width); };
    auto first = std::ranges::find_if(lines, isRow);
    if (layout.width == 0 || first == lines.end())
        throw Error("There is no table of numbers here.");
    if (options.index == true && layout.width == 1)
        throw Error("The table has one column, so that can't be its labels.");
    auto last = std::find_if(lines.rbegin(), lines.rend(), [&](const TableLine& line) {
                    return isRow(line) || std::ranges::any_of(afterFirst(line), &TableCell::isFraction) ||
                           (line.cells.size() == layout.width &&
                            std::ranges::any_of(line.cells, &TableCell::isNumber));
                }).base();

    if (options.header != false) {
        const TableLines rows(first, last);
        const bool mayHaveRowLabels = options.index.value_or(
            firstColumnIsWords(rows) || verdictOnFirstColumn(rows) != LabelVerdict::Numbers);
        layout.heading = headingAmong({lines.begin(), first}, layout.width, mayHaveRowLabels);
        const LabelVerdict verdict = options.header && !layout.heading
                                         ? LabelVerdict::Labels
                                         : verdictOnHeading(rows, layout.heading != nullptr);
        if (verdict == LabelVerdict::Unsure)
            layout.question = headerQuestion(*first);
        if (verdict == LabelVerdict::Labels)
            layout.heading = &*first++;
        if (first == last)
            throw Error("The table has one row, so that can't be its labels.");
    }
    layout.rows = {first, last};
    if (!options.index && layout.rows.size() > 2)
        refuseSeveralIndexes(layout);
    layout.rowLabels = options.index ? *options.index : hasRowLabels(layout);
    if (layout.heading) {
        if (layout.heading != lines.data())
            refuseTwoHeadings(layout.heading[-1], *layout.heading);
        takeColumnLabels(layout);
        // pandas prints the index's name alone on the line under the labels.
        while (&first[-1] != layout.heading && first[-1].cells.size() > 1 &&
               isDamagedRow(first[-1], *first, layout))
            --first;
    }
    while (last != lines.end() && isDamagedRow(*last, last[-1], layout))
        ++last;
    layout.rows = {first, last};
    return layout;
}

} // namespace attnlab
