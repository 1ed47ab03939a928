#pragma once

#include "ui/page/page.h"

// Which of a run's tokens are shown, and in which rows and columns.

namespace attnlab::explore {

/// The stack whose tokens are a kind's keys, or its queries.
inline Kind stackOfKeys(Kind kind) {
    return kind == Kind::Cross ? Kind::Encoder : kind;
}
inline Kind stackOfQueries(Kind kind) {
    return kind == Kind::Cross ? Kind::Decoder : kind;
}
inline Kind stackOfRows(Site site) {
    return hasKeyRows(site.stage) ? stackOfKeys(site.kind) : stackOfQueries(site.kind);
}

/// What is left out of one stack's tokens.
struct Hiding {
    bool special = false;
    QList<int> hidden;
    int first = 0;
    int last = std::numeric_limits<int>::max();

    static Hiding in(const Scene& scene, Kind stack);

    bool operator==(const Hiding&) const = default;
    /// The indices of the others. All of them, if there would be none.
    QList<int> shown(const std::vector<Token>& tokens) const;
    bool hides(const std::vector<Token>& tokens, int index) const {
        return (special && tokens[index].special) || index < first || index > last || hidden.contains(index);
    }
};

/// The tokens of each row, or of each column.
using Groups = QList<QList<int>>;

struct Selection {
    Hiding rows;
    Hiding columns;
    bool merged = false;
    bool mergesRows = true; ///< Or else only the columns.

    /// For a kind's weights.
    static Selection in(const Scene& scene, Kind kind);

    bool operator==(const Selection&) const = default;
    Groups rowsOf(const Trace& trace, Site site) const;
    Groups columnsOf(const Trace& trace, Kind kind) const;
};

bool hidesSpecialTokens(const Scene& scene);
const Toggle& specialTokensToggle(const Scene& scene);

/// The tokens of all the groups.
QList<int> tokensIn(const Groups& groups);

/// Each number is summed over its column's tokens, and averaged over its row's. It is −∞ where all of those
/// are. With no `columns`, all stay.
Matrix reduced(const Matrix& values, const Groups& rows, const Groups& columns);

/// The same for a whole traced table, whose cells still pin what they show.
void reduce(Table& table, const Trace& trace, const Groups& rows, const Groups& columns);

/// Some of a traced table's rows or columns, in any order.
void keepRows(Table& table, const QList<int>& rows);
void keepColumns(Table& table, const QList<int>& columns);

/// To be drawn from left to right: with its columns reversed, if their tokens read from right to left.
Table inReadingOrder(Table table);

} // namespace attnlab::explore
