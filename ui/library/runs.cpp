#include "ui/library/runs.h"

#include "core/trace/recorded_trace.h"
#include "core/trace/recording/spared.h"
#include "ui/library/library.h"

namespace attnlab {
namespace {

Cost costOfRun(const Trace& trace) {
    return {bytesKeptBy(dynamic_cast<const RecordedTrace&>(trace).record().tape), trace.model().get()};
}

} // namespace

TracePtr rememberedRun(const ModelPtr& model, const Request& request, const StopRequested& stop,
                       const WritingWatcher& watch) {
    return remembered(
        keyOf(model, request), [&] { return draftedRun(model, request, stop, watch); }, costOfRun);
}

} // namespace attnlab
