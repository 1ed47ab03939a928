#include "core/model/effects.h"

#include "core/model/network.h"
#include "core/model/resumed/resumed_runs.h"

namespace attnlab {
namespace {

const ModelTrace& modelRunOf(const Trace& trace) {
    const auto* run = dynamic_cast<const ModelTrace*>(&trace);
    if (run == nullptr)
        throw Error("This needs a model's run, and these numbers came from elsewhere.");
    return *run;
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

/// Of the tokens written, from the Logits of the rows that wrote them.
double logProbabilityFrom(const RecordedTrace::Record& record, const View& logits) {
    double total = 0;
    for (int step = 0; step < logits.rows(); ++step)
        total += logProbabilityOf(logits.row(step), record.written[record.promptLength - 1 + step].id,
                                  record.tape.whatIf.temperature);
    return total;
}

/// outputLogProbability() under each swap.
std::vector<double> swappedLogProbabilities(const RecordedTrace::Record& record, std::span<const Swap> swaps,
                                            const StopRequested& stop) {
    constexpr int mostRowsOfLogits = 128; // Each is as long as the vocabulary.
    const Tape& tape = record.tape;
    const Site site{Kind::Decoder, Stage::Logits};
    const RowRange writing{record.promptLength - 1, tape.rows(site)};
    const int each = writing.count();
    const Matrix read = resumedRuns(tape, swaps, tape.output->input, writing, stop);
    const Eigen::Index band = Eigen::Index{each} * std::max(1, mostRowsOfLogits / each);
    std::vector<double> totals;
    for (Eigen::Index top = 0; top < read.rows(); top += band) {
        throwIfStopped(stop);
        Matrix logits = project(read.middleRows(top, std::min(band, read.rows() - top)), *tape.output);
        for (Eigen::Index row = 0; row < logits.rows(); row += each) {
            tape.patchesOf(site).applyTo(logits.middleRows(row, each), writing.first);
            totals.push_back(logProbabilityFrom(record, logits.middleRows(row, each)));
        }
    }
    return totals;
}

std::vector<double> effectsOfSwaps(const Trace& trace, std::span<const Swap> swaps,
                                   const StopRequested& stop) {
    const RecordedTrace::Record& record = modelRunOf(trace).record();
    std::vector<double> effects;
    if (effectMeasure(trace) == EffectMeasure::LogProbability) {
        const double own = outputLogProbability(trace);
        for (const double swapped : swappedLogProbabilities(record, swaps, stop))
            effects.push_back(swapped - own);
        return effects;
    }
    const Site last = lastLayerOf(trace);
    const Matrix own = trace.matrix(last);
    const Matrix changed = resumedRuns(record.tape, swaps, last, {0, record.tape.rows(last)}, stop);
    for (Eigen::Index top = 0; top < changed.rows(); top += own.rows())
        effects.push_back((changed.middleRows(top, own.rows()) - own).norm() / own.norm());
    return effects;
}

/// A head that the trace already mutes is compared with a whole run that doesn't.
double effectOfMuted(const Trace& trace, Head head, const StopRequested& stop) {
    Request request = sameOutputRequest(trace);
    request.intervention.mutedHeads.erase(head);
    const TracePtr working = trace.model()->run(request, stop);
    if (effectMeasure(trace) == EffectMeasure::LogProbability)
        return outputLogProbability(trace) - outputLogProbability(*working);
    const Matrix normal = working->matrix(lastLayerOf(trace));
    return (trace.matrix(lastLayerOf(trace)) - normal).norm() / normal.norm();
}

} // namespace

Site lastLayerOf(const Trace& trace) {
    const Kind kind = trace.layers(Kind::Decoder) > 0 ? Kind::Decoder : Kind::Encoder;
    return trace.model()->info().preNorm ? Site{kind, Stage::Final}
                                         : Site{kind, Stage::FeedForwardNorm, trace.layers(kind) - 1};
}

double outputLogProbability(const Trace& trace) {
    const RecordedTrace::Record& record = modelRunOf(trace).record();
    if (record.written.empty())
        return 0;
    const Site site{Kind::Decoder, Stage::Logits};
    trace.require(site);
    const int first = record.promptLength - 1;
    return logProbabilityFrom(record, record.tape.read(site, first, record.tape.rows(site) - first));
}

EffectMeasure effectMeasure(const Trace& trace) {
    const bool predicted = !trace.written().empty() && trace.has({Kind::Decoder, Stage::Logits});
    return predicted ? EffectMeasure::LogProbability : EffectMeasure::LastLayerChange;
}

int headsMutedAtOnce(const Trace& trace) {
    return swapsAtOnce(modelRunOf(trace).record().tape);
}

std::vector<double> mutingEffects(const Trace& trace, std::span<const Head> heads,
                                  const StopRequested& stop) {
    const std::size_t most = headsMutedAtOnce(trace);
    std::vector<Swap> swaps;
    for (const Head head : heads) {
        swaps.push_back({siteOf(head, Stage::HeadOutput)});
        trace.require(swaps.back().site);
    }
    std::vector<double> effects;
    for (std::size_t first = 0; first < swaps.size(); first += most)
        for (const double effect : effectsOfSwaps(
                 trace, std::span(swaps).subspan(first, std::min(most, swaps.size() - first)), stop))
            effects.push_back(effect);
    for (std::size_t index = 0; index < heads.size(); ++index)
        if (trace.intervention().mutedHeads.contains(heads[index]))
            effects[index] = effectOfMuted(trace, heads[index], stop);
    return effects;
}

} // namespace attnlab
