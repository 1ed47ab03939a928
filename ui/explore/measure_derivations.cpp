#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/inspector/names.h"
#include "ui/library/runs.h"

namespace attnlab::explore {
namespace {

/// Leaves out the rows that lack the number, as headStatistics() does.
void addMeanOverRows(Derivation& measure, const Trace& trace, Head head, HeadOrder order) {
    const Site site = siteOf(head, Stage::Weights);
    const Matrix weights = trace.matrix(site);
    const bool entropy = order == HeadOrder::Entropy;
    std::vector<float> values;
    std::vector<Cell> cells;
    QStringList queries;
    for (int row = 0; row < weights.rows(); ++row) {
        const int column = order == HeadOrder::PreviousToken ? row - 1 : order == HeadOrder::Self ? row : 0;
        if (column < 0 || column >= weights.cols())
            continue;
        const float value =
            entropy ? static_cast<float>(headStatistics(weights.row(row)).entropy) : weights(row, column);
        if (!std::isfinite(value))
            continue;
        values.push_back(value);
        queries << labelOf(trace.queries(head.kind)[row]);
        if (!entropy)
            cells.push_back({site, row, column});
    }
    if (values.empty())
        return;
    measure.sheet.summary =
        entropy ? i18n("A row’s entropy is −Σ w log₂ w over its weights w. The head’s is the mean over its "
                       "rows.")
                : i18n("The weight that each query gives to that key, averaged over the rows that have one.");
    measure.addStrip(i18n("each row"), values, queries, cells);
    measure.addMean(i18n("mean"), values);
}

void addChangeOfProbability(Derivation& measure, const Trace& trace, Head head, double effect) {
    const double own = outputLogProbability(trace);
    const double normal = trace.intervention().mutedHeads.contains(head) ? own - effect : own;
    measure.sheet.summary = i18n("The log-probability of the same output with the head muted, less that with "
                                 "the head working.");
    measure.addLine(i18n("ln p, muted"), {}, normal + effect);
    measure.addLine(i18n("ln p, working"), {}, normal);
    measure.addLine(measure.name, formatTerm(normal + effect) + " − " + formatTerm(normal), effect);
}

void addChangeOfVectors(Derivation& measure, const Page& page, const Subject& subject, Head head) {
    const Trace& trace = *subject.trace;
    const Site last = lastLayerOf(trace);
    Request request = subject.request;
    request.intervention.mutedHeads.erase(head);
    const Matrix normal = rememberedRun(trace.model(), request, page.stop())->matrix(last);
    request.intervention.mutedHeads.insert(head);
    const float change = (rememberedRun(trace.model(), request, page.stop())->matrix(last) - normal).norm();
    measure.sheet.summary = i18n("How far the last layer’s vectors move when the head is muted, divided by "
                                 "their length.");
    measure.addLine(i18n("distance moved"), {}, change);
    measure.addLine(i18n("length of the vectors"), {}, normal.norm());
    measure.addLine(measure.name, formatTerm(change) + " / " + formatTerm(normal.norm()),
                    change / normal.norm());
}

} // namespace

QString measureName(HeadOrder order) {
    return i18n(controls::headOrder.options[static_cast<int>(order)].label);
}

Derivation deriveMeasure(const Page& page, const Subject& subject, Head head, HeadOrder order, double shown) {
    const Trace& trace = *subject.trace;
    Derivation measure{.anchor = {siteOf(head, Stage::Weights), -1, static_cast<int>(order)},
                       .name = measureName(order),
                       .place = placeTitle(trace, siteOf(head, Stage::Weights)),
                       .sheet = {measureName(order), i18n("No row of this head has such a number.")}};
    if (order != HeadOrder::Muting)
        addMeanOverRows(measure, trace, head, order);
    else if (effectMeasure(trace) == EffectMeasure::LogProbability)
        addChangeOfProbability(measure, trace, head, shown);
    else
        addChangeOfVectors(measure, page, subject, head);
    if (measure.sheet.working.empty())
        measure.addLine(measure.name, {}, shown);
    return measure;
}

} // namespace attnlab::explore
