#include "core/formats/arrays/long_axes.h"

#include "core/formats/arrays/array.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace attnlab {
namespace {

using Indices = std::vector<std::size_t>;
/// A query's and a key's position for each row of one matrix.
using Places = std::vector<std::pair<std::size_t, std::size_t>>;

/// In the order in which they come, or with `sorted`, by their numbers.
LongAxis axisOf(TableLines rows, LongLayout::Column column, bool sorted) {
    if (!column)
        return {{"0"}, Indices(rows.size())};
    sorted = sorted &&
             std::ranges::all_of(rows, [&](const TableLine& row) { return row.cells[*column].isWhole(); });
    const auto identity = [&](const TableLine& row) {
        const TableCell& cell = row.cells[*column];
        return sorted ? std::pair(cell.value, std::string_view()) : std::pair(0.0, cell.source);
    };
    std::map<std::pair<double, std::string_view>, std::size_t> known;
    for (const TableLine& row : rows)
        known.emplace(identity(row), known.size());
    for (std::size_t next = 0; auto& entry : known)
        entry.second = sorted ? next++ : entry.second;
    LongAxis axis{std::vector<std::string>(known.size())};
    for (const TableLine& row : rows) {
        axis.ofRow.push_back(known[identity(row)]);
        axis.labels[axis.ofRow.back()] = row.cells[*column].text();
    }
    return axis;
}

LongAxis axisOfSide(TableLines rows, const LongLayout::Side& side) {
    LongAxis axis = axisOf(rows, side.position ? side.position : side.token, side.position.has_value());
    if (!side.position || !side.token)
        return axis;
    std::vector<const TableLine*> firsts(axis.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const TableLine*& first = firsts[axis.ofRow[i]];
        if (!first) {
            first = &rows[i];
            axis.labels[axis.ofRow[i]] = first->cells[*side.token].text();
        }
        if (first->cells[*side.token].source != rows[i].cells[*side.token].source)
            throw Error("Lines %1 and %2 have different tokens at position %3. Keep one sentence in a file.",
                        first->number, rows[i].number, excerptOf(first->cells[*side.position].source));
    }
    return axis;
}

/// The first two rows that have the same place.
std::optional<std::pair<std::size_t, std::size_t>> firstClash(const LongAxes& axes) {
    std::map<std::tuple<std::size_t, std::size_t, std::size_t>, std::size_t> taken;
    for (std::size_t row = 0; row < axes.keys.ofRow.size(); ++row)
        if (const auto [other, isNew] = taken.emplace(
                std::tuple(axes.matrixOf(row), axes.queries.ofRow[row], axes.keys.ofRow[row]), row);
            !isNew)
            return std::pair(other->second, row);
    return std::nullopt;
}

/// The axes with these places in every matrix, if each position then has one token.
std::optional<LongAxes> placedAt(const LongAxes& axes, const std::map<std::size_t, Indices>& matrices,
                                 const Places& places) {
    LongAxes placed = axes;
    for (const bool queries : {true, false}) {
        const LongAxis& tokens = queries ? axes.queries : axes.keys;
        LongAxis& axis = queries ? placed.queries : placed.keys;
        axis.labels.clear();
        for (const auto& [matrix, rows] : matrices) {
            if (rows.size() != places.size())
                return std::nullopt;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const std::string& token = tokens.labels[tokens.ofRow[rows[i]]];
                const std::size_t position = queries ? places[i].first : places[i].second;
                if (position == axis.size())
                    axis.labels.push_back(token);
                if (axis.labels[position] != token)
                    return std::nullopt;
                axis.ofRow[rows[i]] = position;
            }
        }
    }
    return placed;
}

/// The axes if the rows run through a whole matrix, or through a causal one's triangle, in one way only.
std::optional<LongAxes> inOrderOfRows(const LongAxes& axes) {
    std::map<std::size_t, Indices> matrices;
    for (std::size_t row = 0; row < axes.keys.ofRow.size(); ++row)
        matrices[axes.matrixOf(row)].push_back(row);
    const std::size_t count = matrices.begin()->second.size();
    std::vector<LongAxes> fitting;
    const auto consider = [&](std::size_t queries, std::size_t keys, bool byQuery, bool causal) {
        // Each is as large as the table. After two, only one with the same tokens on both sides can decide.
        if (fitting.size() >= 2 && queries != keys)
            return;
        Places places;
        for (std::size_t outer = 0; outer < (byQuery ? queries : keys); ++outer)
            for (std::size_t inner = 0; inner < (byQuery ? keys : queries); ++inner)
                if (const auto place = byQuery ? std::pair(outer, inner) : std::pair(inner, outer);
                    !causal || place.second <= place.first)
                    places.push_back(place);
        auto placed = placedAt(axes, matrices, places);
        if (placed && (!causal || placed->queries.labels == placed->keys.labels))
            fitting.push_back(std::move(*placed));
    };
    for (std::size_t keys = axes.keys.size(); keys <= std::min<std::size_t>(count, maxImportedTokens);
         ++keys) {
        for (const bool byQuery : {true, false}) {
            if (count % keys == 0 && count / keys >= axes.queries.size() && count / keys <= maxImportedTokens)
                consider(count / keys, keys, byQuery, false);
            if (keys * (keys + 1) == 2 * count)
                consider(keys, keys, byQuery, true);
        }
    }
    // “a b a b” on both sides also fits other shapes.
    for (const LongAxes& placed : fitting)
        if (placed.queries.labels == placed.keys.labels)
            return placed;
    return fitting.size() == 1 ? std::optional(fitting[0]) : std::nullopt;
}

/// In rows that come in no order, the same tokens on both sides get the same order.
void alignKeys(LongAxes& axes) {
    std::map<std::string, std::size_t> positions;
    for (const std::string& label : axes.queries.labels)
        positions.emplace(label, positions.size());
    const auto isQuery = [&](const std::string& label) { return positions.contains(label); };
    if (positions.size() != axes.keys.size() || !std::ranges::all_of(axes.keys.labels, isQuery) ||
        positions.size() != axes.queries.size() || inOrderOfRows(axes))
        return;
    for (std::size_t& key : axes.keys.ofRow)
        key = positions[axes.keys.labels[key]];
    axes.keys.labels = axes.queries.labels;
}

/// Whether a column that is left out groups the rows, as a model's name would.
bool groupsRows(TableLines rows, std::size_t column) {
    const std::size_t groups = axisOf(rows, column, false).size();
    return groups > 1 && groups < rows.size() &&
           std::ranges::none_of(rows, [&](const TableLine& row) { return row.cells[column].isFraction(); });
}

} // namespace

LongAxes axesOfPairs(const LongLayout& layout) {
    const TableLines rows = layout.rows;
    if (axisOf(rows, layout.batch, false).size() > 1)
        throw Error("The column “%1” has more than one value. Keep one sentence in a file.",
                    layout.names[*layout.batch]);
    LongAxes axes{axisOf(rows, layout.layer, true), axisOf(rows, layout.head, true),
                  axisOfSide(rows, layout.query), axisOfSide(rows, layout.key)};
    const auto clash = firstClash(axes);
    if (!clash) {
        if (!layout.query.position && !layout.key.position)
            alignKeys(axes);
        return axes;
    }
    const int first = rows[clash->first].number;
    const int second = rows[clash->second].number;
    for (const std::size_t column : layout.unused)
        if (layout.names[column] != "#1" && groupsRows(rows, column) &&
            rows[clash->first].cells[column].source != rows[clash->second].cells[column].source)
            throw Error(
                "Lines %1 and %2 are for the same query and key, and differ in the column “%3”. Name it "
                "layer, head, query_pos or key_pos, or keep one of its values.",
                first, second, layout.names[column]);
    if (const auto placed = layout.query.position && layout.key.position ? std::nullopt : inOrderOfRows(axes))
        return *placed;
    throw Error(
        "Lines %1 and %2 are for the same query and key. Tell them apart with columns named query_pos and "
        "key_pos, or layer and head.",
        first, second);
}

} // namespace attnlab
