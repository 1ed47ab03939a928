#include "ui/explore/digests.h"

#include "core/math/kernels/threads.h"
#include "core/math/pooling.h"
#include "ui/explore/display.h"
#include "ui/explore/growing/growing_digests.h"
#include "ui/explore/tokens/words.h"
#include "ui/explore/wording.h"

namespace attnlab::explore {
namespace {

/// Thumbnails of all heads together hold about this many numbers.
constexpr double thumbnailBudget = 1e6;

HeadDigest digestOf(const Trace& trace, Head head, const Groups& rows, const Groups& columns, int side,
                    bool mirrored) {
    Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
    HeadDigest digest{.head = head, .statistics = headStatistics(weights)};
    // A model's weights always are both.
    for (Eigen::Index row = 0; !trace.model() && row < weights.rows(); ++row) {
        const Vector numbers = weights.row(row);
        const bool complete = isComplete(numbers);
        digest.complete = digest.complete && complete;
        digest.shares = digest.shares && (!complete || sumsToOne(numbers));
    }
    const QList<int> keys = tokensIn(columns);
    digest.hiddenShare = keys.size() < weights.cols() ? hiddenShare(weights, rows, keys) : 0;

    // −∞ is drawn as masked, and stays only where a whole block is.
    if (head.kind == Kind::Decoder && trace.model() && trace.intervention().masking == Masking::Causal)
        for (Eigen::Index row = 0; row < weights.rows(); ++row)
            weights.row(row).tail(weights.cols() - row - 1).setConstant(-INFINITY);
    if (const Site scores = siteOf(head, Stage::Scores); // A window hides the first key from the last query.
        trace.model() && weights(Eigen::last, 0) == 0 &&
        trace.row(scores, static_cast<int>(weights.rows()) - 1)(0) == -INFINITY)
        weights = (trace.matrix(scores).array() == -INFINITY).select(-INFINITY, weights);
    if (rows.size() * columns.size() < weights.size())
        weights = reduced(weights, rows, columns);
    digest.extremes = extremesOf(weights);
    digest.thumbnail.values = maxPooled(weights, side, side);
    if (mirrored)
        digest.thumbnail.values.rowwise().reverseInPlace();
    return digest;
}

} // namespace

HeadDigests digestsOf(const Page& page, const TracePtr& trace, Kind kind) {
    const Selection selection = Selection::in(page.scene(), kind);
    return remembered(keyOf(trace, kind, selection), [&]() -> HeadDigests {
        const Groups rows = selection.rowsOf(*trace, {kind, Stage::Weights});
        const Groups columns = selection.columnsOf(*trace, kind);
        const bool mirrored = readsRightToLeft(labelsOf(trace->keys(kind)));
        const std::vector<Head> heads = headsOf(*trace, kind);
        const int side =
            std::max(8, static_cast<int>(std::sqrt(thumbnailBudget / static_cast<double>(heads.size()))));
        if (rows.size() > side && rows == columns && onlyGrows(*trace, kind))
            return growingDigests(trace, rows, side, mirrored, page.stop());
        auto digests = std::make_shared<std::vector<HeadDigest>>(heads.size());
        kernels::inParallel(static_cast<int>(heads.size()), [&](int index) {
            throwIfStopped(page.stop());
            (*digests)[index] = digestOf(*trace, heads[index], rows, columns, side, mirrored);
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
