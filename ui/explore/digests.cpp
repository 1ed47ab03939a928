#include "ui/explore/digests.h"

#include "core/math/kernels/threads.h"
#include "core/math/pooling.h"
#include "ui/explore/display.h"
#include "ui/explore/wording.h"

namespace attnlab::explore {
namespace {

/// Thumbnails of all heads together hold about this many numbers.
constexpr double thumbnailBudget = 1e6;

HeadDigest digestOf(const Trace& trace, Head head, bool hideSpecial, int side) {
    Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
    HeadDigest digest{.head = head, .statistics = headStatistics(weights)};
    // A model's weights always are both.
    for (Eigen::Index row = 0; !trace.model() && row < weights.rows(); ++row) {
        const Vector numbers = weights.row(row);
        const bool complete = isComplete(numbers);
        digest.complete = digest.complete && complete;
        digest.shares = digest.shares && (!complete || sumsToOne(numbers));
    }
    const QList<int> rows = shownTokens(trace.queries(head.kind), hideSpecial);
    const QList<int> columns = shownTokens(trace.keys(head.kind), hideSpecial);
    const bool hides = rows.size() * columns.size() < weights.size();
    digest.hiddenShare = hides ? hiddenShare(weights, rows, columns) : 0;

    // −∞ is drawn as masked, and stays only where a whole block is.
    if (head.kind == Kind::Decoder && trace.model() && trace.intervention().masking == Masking::Causal)
        for (Eigen::Index row = 0; row < weights.rows(); ++row)
            weights.row(row).tail(weights.cols() - row - 1).setConstant(-INFINITY);
    if (hides)
        weights = Matrix(weights(rows, columns));
    digest.extremes = extremesOf(weights);
    digest.thumbnail.values = maxPooled(weights, side, side);
    return digest;
}

} // namespace

HeadDigests digestsOf(const Page& page, const TracePtr& trace, Kind kind) {
    const bool hideSpecial = hidesSpecialTokens(page.scene());
    return remembered(keyOf(trace, kind, hideSpecial), [&] {
        const std::vector<Head> heads = headsOf(*trace, kind);
        const auto side = static_cast<int>(std::sqrt(thumbnailBudget / static_cast<double>(heads.size())));
        auto digests = std::make_shared<std::vector<HeadDigest>>(heads.size());
        kernels::inParallel(static_cast<int>(heads.size()), [&](int index) {
            throwIfStopped(page.stop());
            (*digests)[index] = digestOf(*trace, heads[index], hideSpecial, std::max(side, 8));
        });
        return digests;
    });
}

Matrix extremesOf(const std::vector<HeadDigest>& digests) {
    Matrix extremes(digests.size(), 2);
    for (int row = 0; const HeadDigest& digest : digests)
        extremes.row(row++) = digest.extremes;
    return extremes;
}

int headsPerKey(const Trace& trace) {
    const ModelPtr model = trace.model();
    return model && model->info().keyHeads > 0 ? model->info().heads / model->info().keyHeads : 1;
}

} // namespace attnlab::explore
