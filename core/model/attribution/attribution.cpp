#include "core/model/attribution/attribution.h"

#include "core/trace/analysis.h"
#include "core/trace/gradients/gradients.h"

namespace attnlab {

std::vector<Head> lastReadingHeads(const Trace& trace) {
    const Kind predicting = logitsOf(trace).kind;
    const bool translates = predicting == Kind::Decoder && !trace.queries(Kind::Encoder).empty();
    const Kind kind = translates ? Kind::Cross : predicting;
    const std::vector<Head> heads = headsOf(trace, kind);
    if (heads.empty())
        throw Error("%1 has no attention, so only gradients can say which tokens mattered.",
                    trace.model()->info().name);
    return {heads.end() - trace.heads(kind), heads.end()};
}

Vector attentionShares(const Trace& trace, Cell prediction, const StopRequested& stop) {
    const std::vector<Head> heads = lastReadingHeads(trace);
    Vector sum = Vector::Zero(inputsOf(trace, prediction).count);
    for (const Head head : heads) {
        throwIfStopped(stop);
        sum += trace.row(siteOf(head, Stage::Weights), prediction.row).head(sum.size());
    }
    return sum / static_cast<float>(heads.size());
}

Vector rolloutShares(const Trace& trace, Cell prediction, const StopRequested& stop) {
    const Inputs inputs = inputsOf(trace, prediction);
    if (trace.layers(inputs.stack) == 0)
        throw Error("%1 has no layers of self-attention to roll out.", trace.model()->info().name);
    const Matrix reach = rollout(trace, inputs.stack, trace.layers(inputs.stack) - 1, stop);
    if (inputs.stack == prediction.site.kind)
        return reach.row(prediction.row).head(inputs.count);
    return attentionShares(trace, prediction, stop) * reach;
}

InputGradients inputGradients(const ModelTrace& trace, Cell prediction, const StopRequested& stop) {
    const Inputs inputs = inputsOf(trace, prediction);
    const Site site = inputs.embeddings();
    const Matrix gradients = gradientsOf(trace.record().tape, prediction, {site}, stop).at(site);
    return {trace.matrix(site).topRows(inputs.count), gradients.topRows(inputs.count)};
}

} // namespace attnlab
