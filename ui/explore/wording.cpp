#include "ui/explore/wording.h"

#include "core/trace/analysis.h"
#include "ui/figures/labels.h"
#include "ui/inspector/names.h"
#include "ui/inspector/reading.h"

namespace attnlab::explore {
namespace {

QList<int> keysShown(const Table& shown) {
    QList<int> keys;
    for (int column = 0; column < shown.columns(); ++column)
        keys += shown.origin->tokensOfColumn(column);
    return keys;
}

/// Numbers that are no shares can be of any size, and small ones mustn't read as 0.
QString formatValue(double value) {
    return value != 0 && std::abs(value) < 0.1 ? QString::number(value, 'g', 2).replace('-', "−")
                                               : formatNumber(value);
}

} // namespace

Vector wholeRow(const Table& all, const Table& shown, int row) {
    return all.values(shown.origin->tokensOfRow(row), Eigen::all).colwise().mean();
}

bool showsShares(const Table& all, const Table& shown, int row) {
    return !hasNegative(all.values) && sumsToOne(wholeRow(all, shown, row));
}

QString describeWeight(const Table& all, const Table& shown, QPoint cell) {
    const QString query = quotedAmong(shown.rowLabels, cell.y());
    const QString key = quotedAmong(shown.columnLabels, cell.x());
    const float weight = shown.values(cell.y(), cell.x());
    if (std::isnan(weight))
        return i18n("The weight of the query %1 on the key %2 is missing.", query, key);
    if (showsShares(all, shown, cell.y()))
        return i18n("The query %1 gives %2 of its weight to the key %3.", query, formatPercent(weight), key);
    const Vector row = wholeRow(all, shown, cell.y());
    if (hasNegative(all.values) || !row.allFinite())
        return i18n("The value for the query %1 and the key %2 is %3.", query, key, formatValue(weight));
    return i18n("The weight of the query %1 on the key %2 is %3, in a row that sums to %4.", query, key,
                formatValue(weight), formatValue(row.sum()));
}

QString formatShare(double share) {
    return share >= 0 && share < 0.0005 ? "<0.1%" : formatPercent(share);
}

double hiddenShare(const Matrix& weights, const Groups& rows, const QList<int>& columns) {
    double all = 0;
    double shown = 0;
    for (const QList<int>& word : rows) {
        for (const int index : word) {
            if (!isComplete(weights.row(index)))
                continue;
            const Vector row = weights.row(index).array().isFinite().select(weights.row(index), 0.0F) /
                               static_cast<float>(word.size());
            all += row.sum();
            shown += row(columns).sum();
        }
    }
    return all > 0 && !hasNegative(weights) ? std::max(0.0, 1 - shown / all) : NAN;
}

bool hidesKeys(const Table& all, const Table& shown) {
    return keysShown(shown).size() < all.columns();
}

double hiddenShare(const Table& all, const Table& shown) {
    Groups rows;
    for (int row = 0; row < shown.rows(); ++row)
        rows << shown.origin->tokensOfRow(row);
    return hidesKeys(all, shown) ? hiddenShare(all.values, rows, keysShown(shown)) : 0;
}

QString hiddenShareNote(double share) {
    return share > 0 ? i18n("Hidden tokens hold %1 of these rows’ weight.", formatShare(share)) : QString();
}

QString hiddenShareNote(const Table& all, const Table& shown, std::optional<int> row) {
    if (!hidesKeys(all, shown))
        return {};
    const double share = row ? hiddenShare(all.values, {shown.origin->tokensOfRow(*row)}, keysShown(shown))
                             : hiddenShare(all, shown);
    return std::isnan(share) ? QString()
           : row ? i18n("Hidden tokens hold %1 of the weight of the query %2.", formatShare(share),
                        quotedAmong(shown.rowLabels, *row))
                 : i18n("Hidden tokens hold %1 of these rows’ weight.", formatShare(share));
}

QString describeCell(const Table& shown, QPoint cell) {
    return cellReading(stageTitle(Stage::Weights), shown.rowLabels[cell.y()], shown.columnLabels[cell.x()],
                       shown.values(cell.y(), cell.x()));
}

QString nameHeads(const std::vector<Head>& heads) {
    constexpr std::size_t mostNamed = 3;
    QStringList names;
    for (const Head head : std::span(heads).first(std::min(heads.size(), mostNamed)))
        names << i18n("layer %1, head %2", head.layer, head.head);
    if (heads.size() > mostNamed)
        names << i18n("%1 more heads", heads.size() - mostNamed);
    return names.join(language() == Language::Chinese ? "；" : "; ");
}

} // namespace attnlab::explore
