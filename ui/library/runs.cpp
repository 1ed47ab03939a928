#include "ui/scene/runs.h"

#include <list>
#include <mutex>

namespace attnlab {
namespace {

constexpr std::size_t mostRuns = 48;
/// Of the runs that nothing else uses. One of GPT-2 at 1,024 tokens takes 530 MB.
constexpr double mostKeptBytes = 256e6;

struct Run {
    Request request;
    std::weak_ptr<const Trace> trace;
    TracePtr kept;
};

double approximateBytes(const Trace& trace) {
    const ModelInfo& info = trace.model()->info();
    const auto rows = trace.queries(Kind::Encoder).size() * info.encoderLayers +
                      trace.queries(Kind::Decoder).size() * info.decoderLayers;
    return static_cast<double>(rows * sizeof(float)) * (10.0 * info.width + info.hidden);
}

/// Keeps the newest within the budget, and always the very newest.
void release(std::list<Run>& runs) {
    double bytes = 0;
    for (Run& run : runs)
        if (run.kept && (bytes += approximateBytes(*run.kept)) > mostKeptBytes && &run != &runs.front())
            run.kept.reset();
    std::erase_if(runs, [](const Run& run) { return run.trace.expired(); });
    runs.resize(std::min(runs.size(), mostRuns));
}

} // namespace

TracePtr rememberedRun(const ModelPtr& model, const Request& request, const StopRequested& stop) {
    static std::mutex mutex;
    static std::list<Run> runs;
    std::unique_lock lock(mutex);
    for (auto run = runs.begin(); run != runs.end(); ++run) {
        if (TracePtr trace = run->trace.lock(); trace && trace->model() == model && run->request == request) {
            runs.splice(runs.begin(), runs, run);
            return trace;
        }
    }
    lock.unlock();
    TracePtr trace = model->run(request, stop);
    lock.lock();
    runs.push_front({request, trace, trace});
    release(runs);
    return trace;
}

} // namespace attnlab
