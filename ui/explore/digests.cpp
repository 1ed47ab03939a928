#include "ui/explore/digests.h"

#include "ui/explore/display.h"

namespace attnlab::explore {
namespace {

/// Thumbnails of all heads together hold about this many numbers.
constexpr double thumbnailBudget = 1e6;

HeadDigest digestOf(const Trace& trace, Head head, bool hideSpecial, int side) {
    const Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
    const QList<int> rows = shownTokens(trace.queries(head.kind), hideSpecial);
    const QList<int> columns = shownTokens(trace.keys(head.kind), hideSpecial);
    const bool causal =
        head.kind == Kind::Decoder && trace.model() && trace.intervention().masking == Masking::Causal;
    // −∞ is drawn as masked, and stays only where a whole block is.
    Matrix pooled = Matrix::Constant(std::min<qsizetype>(side, rows.size()),
                                     std::min<qsizetype>(side, columns.size()), -INFINITY);
    double all = 0;
    double shown = 0;
    for (qsizetype y = 0; y < rows.size(); ++y) {
        const auto row = weights.row(rows[y]);
        all += row.array().isNaN().select(0.0F, row).sum();
        for (qsizetype x = 0; x < columns.size() && !(causal && columns[x] > rows[y]); ++x) {
            const float weight = row(columns[x]);
            float& block = pooled(y * pooled.rows() / rows.size(), x * pooled.cols() / columns.size());
            block = block == -INFINITY ? weight : std::fmax(block, weight);
            shown += std::isnan(weight) ? 0 : weight;
        }
    }
    return {head, {pooled}, headStatistics(weights), all > 0 ? std::max(0.0, 1 - shown / all) : 0};
}

} // namespace

HeadDigests digestsOf(const Page& page, const TracePtr& trace, Kind kind) {
    static Recent<std::tuple<TraceKey, Kind, bool>, HeadDigests> recent(12);
    const bool hideSpecial = hidesSpecialTokens(page.scene());
    return recent.get({TraceKey{trace}, kind, hideSpecial}, [&] {
        const std::vector<Head> heads = headsOf(*trace, kind);
        const auto side = static_cast<int>(std::sqrt(thumbnailBudget / static_cast<double>(heads.size())));
        auto digests = std::make_shared<std::vector<HeadDigest>>();
        for (const Head head : heads) {
            throwIfStopped(page.stop());
            digests->push_back(digestOf(*trace, head, hideSpecial, std::max(side, 8)));
        }
        return digests;
    });
}

int headsPerKey(const Trace& trace) {
    const ModelPtr model = trace.model();
    return model && model->info().keyHeads > 0 ? model->info().heads / model->info().keyHeads : 1;
}

} // namespace attnlab::explore
