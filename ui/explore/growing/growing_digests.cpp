#include "ui/explore/growing/growing_digests.h"

#include "core/math/kernels/threads.h"
#include "core/math/pooling.h"
#include "core/model/resumed/shared_start.h"
#include "core/trace/head_sums.h"
#include "core/trace/recording/living.h"
#include "ui/explore/display.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace attnlab::explore {
namespace {

/// How the tokens fall into strips, each of which is one row of a thumbnail.
struct Strips {
    Groups shown;
    int tokens = 0;
    int height = 1; ///< In groups.
    bool mirrored = false;

    int count() const { return static_cast<int>((shown.size() + height - 1) / height); }
    /// A hidden token goes with the next shown one, or else with the last.
    int firstToken(int strip) const {
        return strip == 0 ? 0 : strip == count() ? tokens : shown[strip * height - 1].last() + 1;
    }
    /// The cells of a thumbnail's row that the mask doesn't hide, from the first token on.
    template <class Cells>
    auto seenIn(Cells& thumbnail, int strip) const {
        return thumbnail.row(strip).segment(mirrored ? count() - strip - 1 : 0, strip + 1);
    }
};

/// What a strip adds to a head's digest.
struct StripSums {
    HeadSums statistics;
    double weight = 0; ///< In its shown rows.
    double shownWeight = 0;
    float least = 0;
    float most = 0;
};

struct GrownDigests {
    std::weak_ptr<const Trace> trace;
    Strips strips;
    int reusedStrips = 0;
    std::vector<HeadDigest> digests;
    std::vector<std::vector<StripSums>> sums; ///< By head and strip.
};

Living<const GrownDigests>& grownDigests() {
    static Living<const GrownDigests> all;
    return all;
}

/// Never the last of either, which may lack rows.
int sharedStrips(const GrownDigests& earlier, const Trace& trace, const Strips& strips) {
    const TracePtr before = earlier.trace.lock();
    if (!before || earlier.strips.height != strips.height || earlier.strips.mirrored != strips.mirrored)
        return 0;
    const int rows = sharedRows(*before, trace);
    const auto groups = std::ranges::mismatch(strips.shown, earlier.strips.shown).in1 - strips.shown.begin();
    int shared =
        std::min({static_cast<int>(groups / strips.height), strips.count() - 1, earlier.strips.count() - 1});
    while (strips.firstToken(shared) > rows)
        --shared;
    return shared;
}

/// `weights` are the strip's rows, as far as the last one's own key. Fills in its row of the thumbnail.
StripSums sumsOfStrip(Matrix weights, const HeadAttention& head, const Strips& strips, int strip,
                      Matrix& thumbnail) {
    const int top = strips.firstToken(strip);
    StripSums sums;
    sums.statistics.add(weights, top);

    const auto end = static_cast<int>(std::min<qsizetype>((strip + 1) * strips.height, strips.shown.size()));
    const bool isPlain = end == weights.cols() && strips.shown[end - 1].last() + 1 == end;
    const Groups columns = isPlain ? Groups() : strips.shown.first(end);
    Groups rows = isPlain ? Groups() : columns.sliced(strip * strips.height);
    const QList<int> keys = tokensIn(columns);
    for (QList<int>& word : rows) {
        for (int& row : word) {
            row -= top;
            sums.weight += weights.row(row).sum() / static_cast<double>(word.size());
            sums.shownWeight += weights.row(row)(keys).sum() / static_cast<double>(word.size());
        }
    }
    if (isPlain)
        sums.weight = sums.shownWeight = weights.sum();
    if (hasNegative(weights))
        sums.weight = NAN;

    for (int row = 0; row < weights.rows(); ++row) {
        weights.row(row).head(head.firstSeen(top + row)).setConstant(-INFINITY);
        weights.row(row).tail(weights.cols() - top - row - 1).setConstant(-INFINITY);
    }
    if (!isPlain)
        weights = reduced(weights, rows, columns);
    const Vector extremes = extremesOf(weights);
    sums.least = extremes(0);
    sums.most = extremes(1);

    if (const int width = (strip + 1) * strips.height; width > end)
        weights.conservativeResizeLike(Matrix::Constant(weights.rows(), width, -INFINITY));
    const Vector cells = maxPooled(weights, 1, strip + 1);
    strips.seenIn(thumbnail, strip) = strips.mirrored ? cells.reverse().eval() : cells;
    return sums;
}

void addUp(const std::vector<StripSums>& strips, bool hidesKeys, HeadDigest& digest) {
    StripSums all;
    for (const StripSums& strip : strips) {
        all.statistics += strip.statistics;
        all.weight += strip.weight;
        all.shownWeight += strip.shownWeight;
        all.least = std::min(all.least, strip.least);
        all.most = std::max(all.most, strip.most);
    }
    digest.statistics = all.statistics.statistics();
    if (hidesKeys)
        digest.hiddenShare = all.weight > 0 ? std::max(0.0, 1 - all.shownWeight / all.weight) : NAN;
    digest.extremes.resize(2);
    digest.extremes << all.least, all.most;
}

} // namespace

bool onlyGrows(const Trace& trace, Kind kind) {
    return kind == Kind::Decoder && sharedRows(trace, trace) > 0;
}

HeadDigests growingDigests(const TracePtr& trace, const Groups& shown, int side, bool mirrored,
                           const StopRequested& stop) {
    const Strips strips{shown, static_cast<int>(trace->keys(Kind::Decoder).size()),
                        std::max(1, qRound(static_cast<double>(shown.size()) / side)), mirrored};
    std::shared_ptr<const GrownDigests> earlier;
    int reused = 0;
    for (const std::shared_ptr<const GrownDigests>& other : grownDigests().newestFirst()) {
        if (const int shared = sharedStrips(*other, *trace, strips); shared > reused) {
            earlier = other;
            reused = shared;
        }
    }

    const Tape& tape = dynamic_cast<const RecordedTrace&>(*trace).record().tape;
    const std::vector<Head> heads = headsOf(*trace, Kind::Decoder);
    const bool hidesKeys = tokensIn(shown).size() < strips.tokens;
    const auto grown = std::make_shared<GrownDigests>(GrownDigests{trace, strips, reused});
    grown->digests.resize(heads.size());
    grown->sums.resize(heads.size());
    kernels::inParallel(static_cast<int>(heads.size()), [&](int index) {
        throwIfStopped(stop);
        HeadDigest& digest = grown->digests[index];
        std::vector<StripSums>& sums = grown->sums[index];
        Matrix& thumbnail = digest.thumbnail.values;
        digest.head = heads[index];
        thumbnail.setConstant(strips.count(), strips.count(), -INFINITY);
        for (int strip = 0; strip < reused; ++strip) {
            sums.push_back(earlier->sums[index][strip]);
            strips.seenIn(thumbnail, strip) =
                earlier->strips.seenIn(earlier->digests[index].thumbnail.values, strip);
        }
        const int first = strips.firstToken(reused);
        const Matrix weights = tape.read(siteOf(digest.head, Stage::Weights), first, strips.tokens - first);
        for (int strip = reused; strip < strips.count(); ++strip) {
            const int top = strips.firstToken(strip);
            const int end = strips.firstToken(strip + 1);
            sums.push_back(sumsOfStrip(weights.block(top - first, 0, end - top, end),
                                       tape.attentionOf(digest.head), strips, strip, thumbnail));
        }
        addUp(sums, hidesKeys, digest);
    });
    grownDigests().add(grown);
    return {grown, &grown->digests};
}

int rowsDigestedFor(const HeadDigests& digests) {
    for (const std::shared_ptr<const GrownDigests>& grown : grownDigests().newestFirst())
        if (&grown->digests == digests.get())
            return grown->strips.tokens - grown->strips.firstToken(grown->reusedStrips);
    throw std::logic_error("These digests were not grown");
}

} // namespace attnlab::explore
