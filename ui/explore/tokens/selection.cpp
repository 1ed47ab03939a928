#include "ui/explore/tokens/selection.h"

#include "ui/explore/tokens/controls.h"
#include "ui/explore/tokens/words.h"
#include "ui/inspector/names.h"

namespace attnlab::explore {
namespace {

Groups groupsOf(const Trace& trace, const std::vector<Token>& tokens, const Hiding& hiding, bool merged) {
    const QList<int> words = merged ? wordOfEach(tokens, !trace.model()) : QList<int>();
    Groups groups;
    for (const int index : hiding.shown(tokens)) {
        if (!merged || groups.isEmpty() || words[groups.last().last()] != words[index])
            groups.emplaceBack();
        groups.last() << index;
    }
    return groups;
}

bool hasWords(const Groups& groups) {
    return std::ranges::any_of(groups, [](const QList<int>& group) { return group.size() > 1; });
}

/// Sets the labels and the addresses of one side of a table.
void regroup(QStringList& labels, QList<int>& firsts, Groups& pieces, const Groups& groups,
             const std::vector<Token>& tokens, bool imported) {
    const bool merged = hasWords(groups);
    const QStringList whole = std::exchange(labels, {});
    for (const QList<int>& group : groups) {
        labels << (merged ? wordLabel(tokens, group, imported) : whole[group.first()]);
        firsts << group.first();
    }
    if (merged)
        pieces = groups;
}

template <class Item>
QList<Item> pickedFrom(const QList<Item>& items, const QList<int>& places) {
    QList<Item> kept;
    for (const int place : items.isEmpty() ? QList<int>() : places)
        kept << items[place];
    return kept;
}

} // namespace

const Toggle& specialTokensToggle(const Scene& scene) {
    return controls::chat.in(scene).value_or(false) ? controls::hideTemplate : controls::hideSpecial;
}

bool hidesSpecialTokens(const Scene& scene) {
    return specialTokensToggle(scene).in(scene).value_or(controls::hideSpecial.in(scene).value_or(false));
}

Hiding Hiding::in(const Scene& scene, Kind stack) {
    Hiding hiding{hidesSpecialTokens(scene)};
    for (const QJsonValue index : controls::hiddenTokens.at(static_cast<int>(stack)).in(scene))
        hiding.hidden << index.toInt(-1);
    const QJsonValue span = controls::tokenSpan.at(static_cast<int>(stack)).in(scene);
    hiding.first = span[0].toInt(hiding.first);
    hiding.last = span[1].toInt(hiding.last);
    return hiding;
}

QList<int> Hiding::shown(const std::vector<Token>& tokens) const {
    QList<int> kept;
    for (int index = 0; index < std::ssize(tokens); ++index)
        if (!hides(tokens, index))
            kept << index;
    return kept.isEmpty() && *this != Hiding{} ? Hiding{}.shown(tokens) : kept;
}

Selection Selection::in(const Scene& scene, Kind kind) {
    return {Hiding::in(scene, stackOfQueries(kind)), Hiding::in(scene, stackOfKeys(kind)),
            controls::mergeWords.in(scene).value_or(false)};
}

Groups Selection::rowsOf(const Trace& trace, Site site) const {
    return groupsOf(trace, trace.rowTokens(site), rows, merged && mergesRows);
}

Groups Selection::columnsOf(const Trace& trace, Kind kind) const {
    return groupsOf(trace, trace.keys(kind), columns, merged);
}

QList<int> tokensIn(const Groups& groups) {
    QList<int> tokens;
    for (const QList<int>& group : groups)
        tokens += group;
    return tokens;
}

Matrix reduced(const Matrix& values, const Groups& rows, const Groups& columns) {
    if (!hasWords(rows) && !hasWords(columns))
        return columns.isEmpty() ? Matrix(values(tokensIn(rows), Eigen::all))
                                 : Matrix(values(tokensIn(rows), tokensIn(columns)));
    Matrix result(rows.size(), columns.size());
    for (qsizetype row = 0; row < rows.size(); ++row) {
        for (qsizetype column = 0; column < columns.size(); ++column) {
            double sum = 0;
            bool masked = true;
            for (const int query : rows[row]) {
                for (const int key : columns[column]) {
                    const float value = values(query, key);
                    masked = masked && value == -INFINITY;
                    sum += value == -INFINITY ? 0 : value;
                }
            }
            result(row, column) =
                masked ? -INFINITY : static_cast<float>(sum / static_cast<double>(rows[row].size()));
        }
    }
    return result;
}

void reduce(Table& table, const Trace& trace, const Groups& rows, const Groups& columns) {
    if (rows.size() == table.rows() && (columns.isEmpty() || columns.size() == table.columns()))
        return;
    Origin& origin = *table.origin;
    table.values = reduced(table.values, rows, columns);
    if (table.masked.size() > 0)
        table.masked = reduced((!table.masked).cast<float>(), rows, columns).array() == 0;
    regroup(table.rowLabels, origin.rows, origin.rowPieces, rows, trace.rowTokens(origin.site),
            !trace.model());
    if (!columns.isEmpty())
        regroup(table.columnLabels, origin.columns, origin.columnPieces, columns,
                trace.keys(origin.site.kind), !trace.model());
    if (origin.workedOut.isEmpty() && (hasWords(rows) || hasWords(columns)))
        origin.workedOut = stageTitle(origin.site.stage);
}

void keepRows(Table& table, const QList<int>& rows) {
    Origin& origin = *table.origin;
    table.values = table.values(rows, Eigen::all).eval();
    if (table.masked.size() > 0)
        table.masked = table.masked(rows, Eigen::all).eval();
    table.rowLabels = pickedFrom(table.rowLabels, rows);
    origin.rows = origin.rows.isEmpty() ? rows : pickedFrom(origin.rows, rows);
    origin.rowPieces = pickedFrom(origin.rowPieces, rows);
}

void keepColumns(Table& table, const QList<int>& columns) {
    Origin& origin = *table.origin;
    table.values = table.values(Eigen::all, columns).eval();
    if (table.masked.size() > 0)
        table.masked = table.masked(Eigen::all, columns).eval();
    table.columnLabels = pickedFrom(table.columnLabels, columns);
    origin.columns = origin.columns.isEmpty() ? columns : pickedFrom(origin.columns, columns);
    origin.columnPieces = pickedFrom(origin.columnPieces, columns);
}

Table inReadingOrder(Table table) {
    if (!hasKeyColumns(table.origin->site.stage) || !readsRightToLeft(table.columnLabels))
        return table;
    QList<int> backwards;
    for (int column = table.columns() - 1; column >= 0; --column)
        backwards << column;
    keepColumns(table, backwards);
    return table;
}

} // namespace attnlab::explore
