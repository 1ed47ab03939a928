#include "ui/explore/tokens/merged_cell.h"

#include "ui/figures/labels.h"

#include <numeric>

namespace attnlab::explore {

std::optional<Derivation> deriveMergedCell(const Page& page, const Table& all, const Table& shown,
                                           bool followable) {
    constexpr int mostQuoted = 13;
    const Origin& origin = *shown.origin;
    const std::optional<QPoint> place = origin.find(page.scene().pin);
    if (!place)
        return std::nullopt;
    const QList<int> queries = origin.tokensOfRow(place->y());
    const QList<int> keys = origin.tokensOfColumn(place->x());
    if (queries.size() * keys.size() == 1)
        return std::nullopt;

    std::vector<float> terms;
    std::vector<Cell> cells;
    QStringList pairs;
    for (const int query : queries) {
        for (const int key : keys) {
            terms.push_back(all.values(query, key) == -INFINITY ? 0 : all.values(query, key));
            pairs << all.rowLabels[query] + ", " + all.columnLabels[key];
            // A trail stays within the main run.
            if (followable && origin.source == 0)
                cells.push_back({origin.site, query, key});
        }
    }
    Derivation word{
        .anchor = {{origin.site.kind, Stage::Weights, -1, origin.site.head}, queries.first(), keys.first()},
        .name = i18n("merged"),
        .sheet = {i18n("The weight of the word %1 on the word %2",
                       quotedAmong(shown.rowLabels, place->y(), mostQuoted),
                       quotedAmong(shown.columnLabels, place->x(), mostQuoted)),
                  i18n("The weights of all pairs of their pieces are added up, and divided by the number of "
                       "the query’s pieces.")}};
    word.addStrip(i18n("each pair"), terms, pairs, cells);
    const double sum = std::accumulate(terms.begin(), terms.end(), 0.0);
    word.addLine(
        i18n("sum"),
        formatSeries(
            static_cast<int>(terms.size()), [&](int index) { return formatTerm(terms[index]); }, "+", 6),
        sum);
    word.addLine(word.name, formatTerm(sum) + " / " + asText(queries.size()),
                 sum / static_cast<double>(queries.size()));
    return word;
}

} // namespace attnlab::explore
