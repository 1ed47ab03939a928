#include "core/formats/arrays/long_layout.h"

#include "core/formats/arrays/long_names.h"
#include "core/formats/arrays/numbered_labels.h"

#include <algorithm>
#include <functional>
#include <set>

namespace attnlab {
namespace {

/// What one column holds, in the rows that are whole.
struct ColumnTally {
    std::size_t cells = 0;
    std::size_t words = 0;
    std::size_t wholes = 0;
    std::size_t fractions = 0;

    bool isWhole() const { return wholes == cells; }
    bool isWords() const { return words > fractions && 2 * words >= wholes; }
    bool isNumeric() const { return wholes + fractions >= std::max<std::size_t>(words, 1); }
    bool couldLabel() const { return fractions == 0 || words > fractions; }
};

std::vector<ColumnTally> tallies(TableLines rows, std::size_t width) {
    std::vector<ColumnTally> columns(width);
    for (const TableLine& row : rows) {
        if (row.cells.size() != width)
            continue;
        for (std::size_t i = 0; i < width; ++i) {
            ++columns[i].cells;
            columns[i].words += row.cells[i].isText() ? 1 : 0;
            columns[i].wholes += row.cells[i].isWhole() ? 1 : 0;
            columns[i].fractions += row.cells[i].isFraction() ? 1 : 0;
        }
    }
    return columns;
}

/// Whether the first column is pandas' index, which numbers the lines.
bool startsWithIndex(const LongLayout& layout) {
    std::set<double> seen;
    return layout.names.size() > 3 && columnNamed(layout.names[0]).role == ColumnRole::Unnamed &&
           std::ranges::all_of(layout.rows, [&](const TableLine& row) {
               return row.cells[0].isWhole() && seen.insert(row.cells[0].value).second;
           });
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
    const bool counter = !others.empty() && others[0] == 0 && startsWithIndex(layout);
    const bool anyNamed = layout.query || layout.key;
    if (counter)
        others.erase(others.begin());
    takeLast(layout.value, [&](std::size_t i) { return columns[i].isNumeric() && columns[i].fractions > 0; });
    takeLast(layout.value, [&](std::size_t i) { return columns[i].isNumeric(); });
    const auto labels = [&](std::size_t i) {
        return columns[i].couldLabel() && columns[i].words + columns[i].wholes > 0;
    };
    for (LongLayout::Side* side : {&layout.key, &layout.query}) {
        LongLayout::Column column;
        if (!*side)
            takeLast(column, labels);
        if (column)
            (columns[*column].isWhole() ? side->position : side->token) = column;
    }
    for (LongLayout::Column* part : {&layout.head, &layout.layer})
        takeLast(*part, [&](std::size_t i) {
            return !anyNamed && columns[i].isWhole() &&
                   columnNamed(layout.names[i]).role == ColumnRole::Unnamed;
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
    if (const std::optional<LongRows> rows = longRowsAmong(lines, options.header)) {
        layout = {*rows};
        const std::vector<ColumnTally> columns = tallies(layout.rows, layout.names.size());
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
