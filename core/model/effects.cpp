#include "core/model/effects.h"

#include "core/model/network.h"

namespace attnlab {
namespace {

const ModelTrace& modelRunOf(const Trace& trace) {
    const auto* run = dynamic_cast<const ModelTrace*>(&trace);
    if (run == nullptr)
        throw Error("This needs a model's run, and these numbers came from elsewhere.");
    return *run;
}

Matrix lastLayerOf(const Trace& trace) {
    const Kind kind = trace.layers(Kind::Decoder) > 0 ? Kind::Decoder : Kind::Encoder;
    if (trace.model()->info().preNorm)
        return trace.matrix({kind, Stage::Final});
    return trace.matrix({kind, Stage::FeedForwardNorm, trace.layers(kind) - 1});
}

/// The trace's request, with every token that it wrote forced.
Request sameOutputRequest(const Trace& trace) {
    Request request = modelRunOf(trace).request();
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

double outputLogProbability(const Trace& trace) {
    const RecordedTrace::Record& record = modelRunOf(trace).record();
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
