#pragma once

#include "ui/explore/subject.h"

// What captions and notices say of weights. Imported numbers may be missing, signed or not sum to 1.

namespace attnlab::explore {

/// A row that `shown` took from `all`, with every key. Of a word, the mean of its pieces' rows.
Vector wholeRow(const Table& all, const Table& shown, int row);
/// Whether its numbers may be called shares.
bool showsShares(const Table& all, const Table& shown, int row);

/// "The query “eat” gives 29% of its weight to the key “like”." `cell` counts within `shown`.
QString describeWeight(const Table& all, const Table& shown, QPoint cell);

/// What hovering says of a weight that is drawn as a token.
QString describeCell(const Table& shown, QPoint cell);

/// A percentage that is never rounded to 0.
QString formatShare(double share);

/// How much of the weight of these rows lies outside these columns. NaN if the rows have no shares to tell.
double hiddenShare(const Matrix& weights, const Groups& rows, const QList<int>& columns);
double hiddenShare(const Table& all, const Table& shown);
bool hidesKeys(const Table& all, const Table& shown);

/// Empty for none, and where there are no shares.
QString hiddenShareNote(double share);
/// Of all the rows shown, or of one. Empty if no key is hidden.
QString hiddenShareNote(const Table& all, const Table& shown, std::optional<int> row = {});

/// "layer 0, head 1; layer 2, head 0", with a count in place of the later ones if there are many.
QString nameHeads(const std::vector<Head>& heads);

} // namespace attnlab::explore
