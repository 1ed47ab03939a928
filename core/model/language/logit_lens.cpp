#include "core/model/language/logit_lens.h"

#include "core/model/network.h"

#include <algorithm>

namespace attnlab {
namespace {

const ModelTrace& runUnderLens(const Trace& trace) {
    if (!lensStack(trace))
        throw Error("The logit lens needs a Transformer with an output layer that predicts words.");
    return static_cast<const ModelTrace&>(trace);
}

Site streamAtDepth(const ModelTrace& run, int depth) {
    const Kind kind = *lensStack(run);
    if (depth < 0 || depth > run.layers(kind))
        throw Error("The logit lens can read after 0 to %1 layers, not %2.", run.layers(kind), depth);
    if (depth == 0)
        return {kind, Stage::Input};
    return {kind, run.model()->info().preNorm ? Stage::FeedForwardResidual : Stage::FeedForwardNorm,
            depth - 1};
}

/// Makes `site` again by the run's own recipes, from `stream` in place of the last layer's output. So the
/// lens needs to know no family's head.
Site remadeFrom(Site stream, Site site, const Tape& ran, Pass& pass) {
    if (site.stage != Stage::Final && site.stage != Stage::Transformed)
        return stream;
    const Recipe& made = ran.entry(site).recipe;
    if (const auto* normalised = std::get_if<recipe::Normalised>(&made))
        return pass.normalise(site, remadeFrom(stream, normalised->input, ran, pass), normalised->norm);
    if (const auto* projection = std::get_if<recipe::Projection>(&made))
        return pass.linear(site, remadeFrom(stream, projection->input, ran, pass), projection->layer,
                           projection->function);
    return pass.join(site, {stream});
}

Tape tapeAtDepth(const ModelTrace& run, int depth, const StopRequested& stop) {
    const Tape& ran = run.record().tape;
    Tape tape = ran;
    Pass pass(tape, stop);
    remadeFrom(streamAtDepth(run, depth), ran.output->input, ran, pass);
    return tape;
}

/// A table is often padded past `tokens`, with columns that stand for none.
LensReading readingOf(const Vector& logits, int tokens, std::optional<int> followed, float temperature) {
    const auto candidates = logits.head(tokens);
    LensReading reading;
    if (followed)
        reading.id = *followed;
    else
        candidates.maxCoeff(&reading.id);
    reading.probability = probabilitiesOf(logits, temperature)(0, reading.id);
    reading.rank = 1 + static_cast<int>((candidates.array() > logits(reading.id)).count());
    return reading;
}

} // namespace

std::optional<Kind> lensStack(const Trace& trace) {
    const auto* run = dynamic_cast<const ModelTrace*>(&trace);
    if (run == nullptr || run->model()->info().architecture != Architecture::Transformer)
        return std::nullopt;
    const auto& output = run->record().tape.output;
    return output ? std::optional(output->input.kind) : std::nullopt;
}

TracePtr lensAt(const Trace& trace, int depth) {
    const ModelTrace& run = runUnderLens(trace);
    RunRecord record{run.record(), std::static_pointer_cast<const Network>(run.model()), run.request()};
    record.tape = tapeAtDepth(run, depth, {});
    return std::make_shared<ModelTrace>(std::move(record));
}

LensReadings readLens(const Trace& trace, std::span<const int> rows, std::optional<int> followed,
                      const StopRequested& stop) {
    const ModelTrace& run = runUnderLens(trace);
    const Tape& ran = run.record().tape;
    const recipe::Projection& output = *ran.output;
    const int tokens = std::min(run.model()->targetTokenizer().size(), output.layer.weight.columns());
    if (followed && (*followed < 0 || *followed >= tokens))
        throw Error("There is no token %1 in a vocabulary of %2.", *followed, tokens);

    // Rows of all depths go through the output layer together: reading its matrix is most of a few rows'
    // cost.
    const int depths = run.layers(output.input.kind) + 1, count = static_cast<int>(rows.size());
    Matrix finals(depths * count, ran.columnsOf(output.input).second);
    for (int depth = 0; depth < depths; ++depth) {
        const Tape tape = tapeAtDepth(run, depth, stop);
        for (int i = 0; i < count; ++i) {
            if (rows[i] < 0 || rows[i] >= ran.rows(output.input))
                throw Error("There is no row %1: the rows are 0 to %2.", rows[i], ran.rows(output.input) - 1);
            finals.row(depth * count + i) = tape.row(output.input, rows[i]);
        }
    }

    constexpr int bandRows = 96;
    const SitePatches patches = ran.patchesOf({output.input.kind, Stage::Logits});
    LensReadings readings(depths);
    for (int top = 0; top < finals.rows(); top += bandRows) {
        throwIfStopped(stop);
        Matrix logits = project(finals.middleRows(top, std::min(bandRows, depths * count - top)), output);
        for (int i = 0; i < logits.rows(); ++i) {
            patches.applyTo(logits.middleRows(i, 1), rows[(top + i) % count]);
            readings[(top + i) / count].push_back(
                readingOf(logits.row(i), tokens, followed, ran.whatIf.temperature));
        }
    }
    return readings;
}

} // namespace attnlab
