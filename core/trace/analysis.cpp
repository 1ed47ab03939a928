#include "core/trace/analysis.h"

#include "core/math/kernels.h"
#include "core/math/kernels/simd/routines.h"
#include "core/model/network.h"

#include <cmath>

namespace attnlab {
namespace {

const RecordedTrace::Record& modelRunOf(const Trace& trace) {
    const auto* recorded = dynamic_cast<const RecordedTrace*>(&trace);
    if (recorded == nullptr || !trace.model())
        throw Error("This needs a model's run, and these numbers came from elsewhere.");
    return recorded->record();
}

Matrix missingAsZero(const Matrix& weights) {
    return weights.array().isNaN().select(0.0F, weights);
}

Matrix lastLayerOf(const Trace& trace) {
    const Kind kind = trace.layers(Kind::Decoder) > 0 ? Kind::Decoder : Kind::Encoder;
    if (trace.model()->info().preNorm)
        return trace.matrix({kind, Stage::Final});
    return trace.matrix({kind, Stage::FeedForwardNorm, trace.layers(kind) - 1});
}

/// The trace's request, with every token that it wrote forced.
Request sameOutputRequest(const Trace& trace) {
    Request request = modelRunOf(trace).request;
    if (trace.written().empty())
        return request;
    request.generate.reset();
    request.targetIds = idsOf(std::span(trace.written()).subspan(trace.promptLength() - 1));
    if (trace.model()->info().encoderLayers > 0) {
        // The run adds an end token, where the trace may have been cut short before one.
        const int last = static_cast<int>(request.targetIds->size()) - 1;
        request.intervention.words[last] = request.targetIds->back();
        request.targetIds->pop_back();
    }
    return request;
}

} // namespace

std::vector<Head> headsOf(const Trace& trace, Kind kind) {
    std::vector<Head> heads;
    for (int layer = 0; layer < trace.layers(kind); ++layer)
        for (int head = 0; head < trace.heads(kind); ++head)
            heads.push_back({kind, layer, head});
    return heads;
}

HeadStatistics headStatistics(const Matrix& weights) {
    if (weights.size() == 0)
        return {};
    double nats = 0;
    for (const auto row : weights.rowwise())
        nats += kernels::routines().entropy(row.data(), row.size());
    return {.entropy = std::max(0.0, nats / std::log(2.0) / static_cast<double>(weights.rows())),
            .previousToken = weights.rows() > 1 ? missingAsZero(weights.diagonal(-1)).mean() : 0,
            .self = missingAsZero(weights.diagonal()).mean(),
            .firstToken = missingAsZero(weights.col(0)).mean()};
}

Matrix meanWeights(const Trace& trace, std::span<const Head> heads, const StopRequested& stop) {
    if (heads.empty())
        throw Error("A mean needs at least one head.");
    Matrix sum = trace.matrix(siteOf(heads.front(), Stage::Weights));
    for (const Head head : heads.subspan(1)) {
        throwIfStopped(stop);
        const Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
        if (weights.rows() != sum.rows() || weights.cols() != sum.cols())
            throw Error("Heads of %1 × %2 and of %3 × %4 have no mean.", sum.rows(), sum.cols(),
                        weights.rows(), weights.cols());
        sum += weights;
    }
    return sum / static_cast<float>(heads.size());
}

Matrix rollout(const Trace& trace, Kind kind, int lastLayer, const StopRequested& stop) {
    trace.require({kind, Stage::Weights, lastLayer});
    const std::vector<Head> heads = headsOf(trace, kind);
    Matrix reach;
    for (int layer = 0; layer <= lastLayer; ++layer) {
        const auto ofLayer = std::span(heads).subspan(layer * trace.heads(kind), trace.heads(kind));
        Matrix step = missingAsZero(meanWeights(trace, ofLayer, stop)) / 2;
        if (kind == Kind::Cross || step.rows() != step.cols())
            throw Error("Rollout needs self-attention, where the queries and the keys are the same tokens.");
        step.diagonal().array() += 0.5F;
        reach = layer == 0 ? step : kernels::product(step, reach);
    }
    return reach;
}

double outputLogProbability(const Trace& trace) {
    const RecordedTrace::Record& record = modelRunOf(trace);
    if (record.written.empty())
        return 0;
    const Site site{Kind::Decoder, Stage::Logits};
    trace.require(site);
    const int first = record.promptLength - 1;
    const Matrix logits = record.tape.read(site, first, record.tape.rows(site) - first);
    double total = 0;
    for (int step = 0; step < logits.rows(); ++step)
        total += logProbabilityOf(logits.row(step), record.written[first + step].id,
                                  record.tape.whatIf.temperature);
    return total;
}

EffectMeasure effectMeasure(const Trace& trace) {
    const bool predicted = !trace.written().empty() && trace.has({Kind::Decoder, Stage::Logits});
    return predicted ? EffectMeasure::LogProbability : EffectMeasure::LastLayerChange;
}

std::vector<double> mutingEffects(const Trace& trace, std::span<const Head> heads,
                                  const StopRequested& stop) {
    const Request request = sameOutputRequest(trace);
    const bool byProbability = effectMeasure(trace) == EffectMeasure::LogProbability;
    const double ownLogProbability = byProbability ? outputLogProbability(trace) : 0;
    std::vector<double> effects;
    for (const Head head : heads) {
        // A head that the trace already mutes is compared with a run that doesn't.
        Request flipped = request;
        const bool wasMuted = flipped.intervention.mutedHeads.erase(head) > 0;
        if (!wasMuted)
            flipped.intervention.mutedHeads.insert(head);
        const TracePtr other = trace.model()->run(flipped, stop);
        if (byProbability) {
            effects.push_back((outputLogProbability(*other) - ownLogProbability) * (wasMuted ? -1 : 1));
        } else {
            const Matrix own = lastLayerOf(trace);
            const Matrix changed = lastLayerOf(*other);
            effects.push_back((changed - own).norm() / (wasMuted ? changed : own).norm());
        }
    }
    return effects;
}

} // namespace attnlab
