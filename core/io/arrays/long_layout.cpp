#include "core/io/arrays/long_layout.h"

#include "core/io/arrays/long_names.h"
#include "core/io/arrays/numbered_labels.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace attnlab {
namespace {

constexpr std::size_t widestLongTable = 24;

/// What one column holds, in the rows that are whole.
struct ColumnTally {
    std::size_t cells = 0;
    std::size_t words = 0;
    std::size_t wholes = 0;
    std::size_t fractions = 0;
    bool rising = true;

    bool isWhole() const { return wholes == cells; }
    bool isWords() const { return words > fractions && 2 * words >= wholes; }
    bool isNumeric() const { return wholes + fractions > words; }
    bool couldLabel() const { return fractions == 0 || words > fractions; }
};

std::vector<ColumnTally> tallies(TableLines rows, std::size_t width) {
    std::vector<ColumnTally> columns(width);
    const TableLine* previous = nullptr;
    for (const TableLine& row : rows) {
        if (row.cells.size() != width)
            continue;
        for (std::size_t i = 0; i < width; ++i) {
            ++columns[i].cells;
            columns[i].words += row.cells[i].isText() ? 1 : 0;
            columns[i].wholes += row.cells[i].isWhole() ? 1 : 0;
            columns[i].fractions += row.cells[i].isFraction() ? 1 : 0;
            columns[i].rising =
                columns[i].rising && (!previous || previous->cells[i].value < row.cells[i].value);
        }
        previous = &row;
    }
    return columns;
}

std::size_t commonestWidth(TableLines lines) {
    std::map<std::size_t, std::size_t> counts{{0, 0}};
    for (const TableLine& line : lines)
        counts[line.cells.size()] += std::ranges::any_of(line.cells, &TableCell::isNumber) ? 1 : 0;
    return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

/// Finds the heading and the rows. pandas calls a column of values 0 if it has no name.
void findLongRows(TableLines lines, std::size_t width, const TextOptions& options, LongLayout& layout) {
    const auto isRow = [&](const TableLine& line) {
        return line.cells.size() == width && std::ranges::any_of(line.cells, &TableCell::isNumber);
    };
    auto first = std::ranges::find_if(lines, isRow);
    const bool namesAbove = first != lines.begin() && first[-1].cells.size() + 1 >= width &&
                            first[-1].cells.size() <= width && !first[-1].cells[1].isEmpty();
    const auto isName = [](const TableCell& cell) {
        return columnNamed(cell.source).role != ColumnRole::Other;
    };
    const TableCells cells = first->cells;
    const bool namesFirst = countsUp(cells) || (cells.back().source == "0" &&
                                                std::ranges::all_of(cells.first(width - 1), isName));
    if (options.header != false &&
        (namesAbove || (first != lines.begin() && isName(first[-1].cells.back()) &&
                        first[-1].cells.size() == width && !first[-1].cells.back().isEmpty())))
        layout.heading = &first[-1];
    else if (options.header.value_or(namesFirst))
        layout.heading = &*first++;
    auto last = std::max(first, std::find_if(lines.rbegin(), lines.rend(), isRow).base());
    // Right under the rows, a line with several cells is one of them that is cut off or has no number.
    while (last != lines.end() && last->number == last[-1].number + 1 && last->cells.size() > 1 &&
           last->cells.size() <= width && !last->cells[1].isEmpty() && !last->source.starts_with('#'))
        ++last;
    layout.rows = {first, last};
    if (layout.heading) {
        layout.names.resize(width - layout.heading->cells.size()); // As printed, the index has no heading.
        for (const TableCell& cell : layout.heading->cells)
            layout.names.push_back(cell.text());
    }
    layout.names.resize(width);
}

/// Gives each column the part that its name says. Returns the others.
std::vector<std::size_t> assignByName(const std::vector<ColumnTally>& columns, LongLayout& layout) {
    using enum ColumnRole;
    std::vector<ColumnName> names;
    for (const std::string& name : layout.names)
        names.push_back(columnNamed(name));
    std::vector<bool> taken(names.size());
    const auto take = [&](LongLayout::Column& part, ColumnRole role, const auto& fits) {
        for (std::size_t i = 0; i < names.size() && !part; ++i) {
            if (!taken[i] && names[i].role == role && fits(i)) {
                part = i;
                taken[i] = true;
            }
        }
    };
    const auto labels = [&](std::size_t i) { return columns[i].couldLabel(); };
    const auto takeSide = [&](LongLayout::Side& side, ColumnRole role) {
        take(side.position, role,
             [&](std::size_t i) { return columns[i].isWhole() && names[i].holds == ColumnName::Positions; });
        take(side.position, role,
             [&](std::size_t i) { return columns[i].isWhole() && names[i].holds == ColumnName::Either; });
        take(side.token, role, [&](std::size_t i) { return !columns[i].isWhole() && labels(i); });
        take(side.token, role, labels);
    };
    takeSide(layout.query, Query);
    takeSide(layout.key, Key);
    layout.sidesNamed = layout.query || layout.key;
    if (!layout.sidesNamed) {
        takeSide(layout.query, Target);
        takeSide(layout.key, Source);
    }
    take(layout.layer, Layer, labels);
    take(layout.head, Head, labels);
    take(layout.batch, Batch, labels);
    for (const ColumnRole role : {Weight, Value})
        take(layout.value, role, [&](std::size_t i) { return columns[i].isNumeric(); });
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (!taken[i])
            others.push_back(i);
    return others;
}

/// The parts that no name gives are, from the right: the number, the key, the query, the head and the layer.
void assignByPlace(std::vector<std::size_t> others, const std::vector<ColumnTally>& columns,
                   LongLayout& layout) {
    const auto takeLast = [&](LongLayout::Column& part, const auto& fits) {
        const auto found = std::find_if(others.rbegin(), others.rend(), fits);
        if (!part && found != others.rend()) {
            part = *found;
            others.erase(found.base() - 1);
        }
    };
    const bool counter = !others.empty() && others[0] == 0 && columns[0].isWhole() && columns[0].rising &&
                         columns.size() > 3 && columnNamed(layout.names[0]).role == ColumnRole::Unnamed;
    if (counter)
        others.erase(others.begin());
    takeLast(layout.value, [&](std::size_t i) { return columns[i].isNumeric() && columns[i].fractions > 0; });
    takeLast(layout.value, [&](std::size_t i) { return columns[i].isNumeric(); });
    const auto labels = [&](std::size_t i) { return columns[i].couldLabel(); };
    for (LongLayout::Side* side : {&layout.key, &layout.query}) {
        LongLayout::Column column;
        if (!*side)
            takeLast(column, labels);
        if (column)
            (columns[*column].isWhole() ? side->position : side->token) = column;
    }
    for (LongLayout::Column* part : {&layout.head, &layout.layer})
        takeLast(*part, [&](std::size_t i) {
            return columns[i].isWhole() && columnNamed(layout.names[i]).role == ColumnRole::Unnamed;
        });
    layout.unused = std::move(others);
    if (counter)
        layout.unused.insert(layout.unused.begin(), 0);
}

/// Whether columns of whole numbers without names are a list of pairs: sure of a full grid with fractions.
std::optional<bool> arePositions(const LongLayout& layout, const std::vector<ColumnTally>& columns) {
    if (!layout.query.position || !layout.key.position || layout.rows.size() < 4 ||
        rowsSumToOne(layout.rows, 0) || rowsSumToOne(layout.rows, 1))
        return false;
    std::set<std::vector<double>> places;
    std::vector<std::set<double>> axes(4);
    for (const TableLine& row : layout.rows) {
        std::vector<double> place;
        for (const LongLayout::Column column :
             {layout.query.position, layout.key.position, layout.head, layout.layer}) {
            place.push_back(column && *column < row.cells.size() ? row.cells[*column].value : 0);
            axes[place.size() - 1].insert(place.back());
        }
        if (!places.insert(place).second)
            return false;
    }
    for (const std::set<double>& axis : {axes[0], axes[1]})
        if (axis.size() < 2 || axis.size() == places.size() || *axis.begin() < 0 || *axis.begin() > 1 ||
            *axis.rbegin() - *axis.begin() + 1 != static_cast<double>(axis.size()))
            return false;
    const bool full = axes[0].size() * axes[1].size() * axes[2].size() * axes[3].size() == places.size();
    if (columns[*layout.value].fractions > 0)
        return full ? std::optional(true) : std::nullopt;
    return full ? std::nullopt : std::optional(false);
}

/// Nothing if it can't be told.
std::optional<bool> looksLong(const LongLayout& layout, const std::vector<ColumnTally>& columns, bool named) {
    const bool wordsInside =
        std::any_of(columns.begin() + 1, columns.end(), std::mem_fn(&ColumnTally::isWords));
    const bool labelledMatrix =
        layout.heading && layout.names[0].empty() && columns[0].words > 0 && !wordsInside;
    // In a sentence, “from” and “to” are tokens like the others.
    const auto isToken = [&](std::size_t i) {
        return columnNamed(layout.names[i]).role == ColumnRole::Other && columns[i].isNumeric();
    };
    const auto otherNumbers = std::ranges::count_if(layout.unused, isToken);
    if (named && !labelledMatrix)
        return wordsInside || otherNumbers == 0 ||
               columnNamed(layout.names[*layout.value]).role == ColumnRole::Weight;
    if (std::ranges::any_of(layout.unused, [&](std::size_t i) { return i > 0; }) || layout.rows.size() < 2)
        return false;
    if (layout.query.token && layout.key.token)
        return columns[*layout.query.token].words > 1 && columns[*layout.key.token].words > 1 && wordsInside;
    return labelledMatrix ? false : arePositions(layout, columns);
}

} // namespace

std::optional<LongLayout> longLayoutOf(TableLines lines, const TextOptions& options) {
    if (options.longForm == false)
        return std::nullopt;
    LongLayout layout;
    std::optional<bool> isLong = false;
    if (const std::size_t width = commonestWidth(lines); width >= 3 && width <= widestLongTable) {
        findLongRows(lines, width, options, layout);
        const std::vector<ColumnTally> columns = tallies(layout.rows, width);
        std::vector<std::size_t> others = assignByName(columns, layout);
        const bool named = layout.query && layout.key;
        assignByPlace(std::move(others), columns, layout);
        if (layout.query && layout.key && layout.value)
            isLong = options.longForm ? true : looksLong(layout, columns, named);
    }
    if (isLong == false && options.longForm)
        throw Error(
            "A long table needs a column each for the query, the key and the number. This one lacks them.");
    if (isLong == false || (!isLong && options.index))
        return std::nullopt;
    if (options.index)
        throw Error(
            "This is a long table, so --index doesn't apply to it. To read it as a matrix, pass --long no.");
    if (!isLong)
        layout.question = ReadingQuestion(
            Message("Each line could be a query's position, a key's and their number, or a row of a matrix."),
            Message(
                "Each line could be a query's position, a key's and their number, or a row of a matrix. Pass "
                "--long yes or --long no."));
    for (std::size_t i = 0; i < layout.names.size(); ++i)
        if (layout.names[i].empty() || tableCellOf(layout.names[i]).isNumber())
            layout.names[i] = "#" + std::to_string(i + 1);
    return layout;
}

} // namespace attnlab
