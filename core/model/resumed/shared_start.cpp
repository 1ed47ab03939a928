#include "core/model/resumed/shared_start.h"

#include "core/model/network.h"
#include "core/trace/recording/recording.h"

#include <algorithm>

namespace attnlab {
namespace {

/// Without those that only bear on which tokens are written.
Intervention whatIfsOnRows(Intervention whatIf) {
    whatIf.words.clear();
    whatIf.temperature = 1;
    return whatIf;
}

int rowsSharedWith(const Trace& earlier, const Model& model, const Intervention& whatIf,
                   std::span<const int> ids) {
    if (earlier.model().get() != &model || model.info().encoderLayers > 0 ||
        whatIf.masking != Masking::Causal || whatIfsOnRows(earlier.intervention()) != whatIfsOnRows(whatIf))
        return 0;
    const std::vector<int> before = idsOf(earlier.queries(Kind::Decoder));
    return static_cast<int>(std::ranges::mismatch(ids, before).in1 - ids.begin());
}

/// It leaves the last row to be computed: the pass also makes the recipes, or the logits.
SharedStart longestStartAmong(std::span<const TracePtr> earlier, const RunRecord& begun,
                              std::span<const int> ids) {
    SharedStart longest;
    for (const TracePtr& run : earlier) {
        const int rows = rowsSharedWith(*run, *begun.network, begun.tape.whatIf, ids.first(ids.size() - 1));
        if (rows <= longest.rows)
            continue;
        // A long run may have to make all its queries, keys and values again, which is a quarter of its work.
        const Tape& tape = dynamic_cast<const ModelTrace&>(*run).record().tape;
        if (!tape.spared || 4 * rows >= std::ssize(run->queries(Kind::Decoder)))
            longest = {&tape, rows};
    }
    return longest;
}

} // namespace

int sharedRows(const Trace& a, const Trace& b) {
    return b.model() ? rowsSharedWith(a, *b.model(), b.intervention(), idsOf(b.queries(Kind::Decoder))) : 0;
}

DecoderCache cacheFrom(std::span<const TracePtr> earlier, const RunRecord& begun, std::span<const int> ids) {
    const SharedStart start = longestStartAmong(earlier, begun, ids);
    DecoderCache cache{.length = start.rows};
    for (int layer = 0; start.rows > 0 && layer < begun.network->info().decoderLayers; ++layer)
        for (const Stage stage : {Stage::Key, Stage::Value}) {
            const Site site{Kind::Decoder, stage, layer};
            cache.rows[site] = start.tape->whole(site)->topRows(start.rows);
        }
    return cache;
}

void recordDecoder(RunRecord& record, std::span<const TracePtr> earlier, const StopRequested& stop) {
    const ModelInfo& info = record.network->info();
    const std::vector<int> ids = idsOf(record.decoderTokens);
    const auto bytesFor = [&](int columns) {
        return sizeof(float) * ids.size() * info.decoderLayers * columns;
    };
    const SharedStart start = longestStartAmong(earlier, record, ids);
    // A layer has about ten stages as wide as the model, and one as wide as its feed-forward layer.
    const bool isLong =
        (info.encoderLayers == 0 && bytesFor(10 * info.width + info.hidden) > recordBudget()) ||
        (start.rows > 0 && start.tape->spared);
    if (start.rows == 0 && !isLong) {
        Pass pass(record.tape, stop);
        return record.network->decode(pass, ids);
    }
    const std::size_t headBytes = bytesFor((info.heads + 2 * info.keyHeads) * info.headWidth);
    Recording recording(record.tape, start, isLong ? std::optional(headBytes) : std::nullopt);
    Pass pass(recording, stop);
    record.network->decode(pass, std::span(ids).subspan(start.rows));
    recording.finish();
}

} // namespace attnlab
