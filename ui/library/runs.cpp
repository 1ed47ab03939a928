#include "ui/library/runs.h"

#include "ui/library/library.h"

namespace attnlab {
namespace {

/// From the stages that a run stores for each token and layer. GPT-2 at 1,024 tokens takes half a gigabyte.
Cost costOfRun(const Trace& trace) {
    const ModelInfo& info = trace.model()->info();
    const std::size_t rows = trace.queries(Kind::Encoder).size() * info.encoderLayers +
                             trace.queries(Kind::Decoder).size() * info.decoderLayers;
    return {rows * sizeof(float) * (std::size_t{10} * info.width + info.hidden), trace.model().get()};
}

} // namespace

TracePtr rememberedRun(const ModelPtr& model, const Request& request, const StopRequested& stop,
                       const WritingWatcher& watch) {
    return remembered(
        keyOf(model, request), [&] { return draftedRun(model, request, stop, watch); }, costOfRun);
}

} // namespace attnlab
