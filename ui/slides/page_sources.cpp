#include "ui/slides/page.h"

#include "ui/figures/parts/text.h"
#include "ui/scene/examples.h"
#include "ui/scene/i18n.h"
#include "ui/scene/models.h"
#include "ui/scene/runs.h"

namespace attnlab {

ModelPtr Page::model(Architecture architecture) const {
    return openModel(BundledModel{scene().pair, architecture}.name(), stop_);
}

TracePtr Page::run(Architecture architecture, const Intervention& whatIf) {
    return run(model(architecture), {.text = scene().text.toStdString(), .intervention = whatIf});
}

TracePtr Page::run(const ModelPtr& model, const Request& request) {
    TracePtr trace = rememberedRun(model, request, stop_);
    if (const QString name = asText(model->info().name); !models_.contains(name))
        models_ << name;
    changed_ = changed_ || !request.intervention.empty();
    if (!slide_.hint && request.text == scene().text.toStdString())
        hintAtInput(*model, *trace);
    return trace;
}

void Page::hintAtInput(const Model& model, const Trace& trace) {
    const std::optional<BundledModel> bundled = bundledModel(asText(model.info().name));
    if (!bundled)
        return;
    if (const QString suited = pairSuitedTo(scene().text); !suited.isEmpty() && suited != bundled->pair) {
        setHint({suited == "zh-en" ? i18n("This sentence looks Chinese, but the model reads English.")
                                   : i18n("This sentence looks English, but the model reads Chinese."),
                 i18n("Switch to %1", pairTitle(suited)), [suited](Scene& scene) { scene.setPair(suited); }});
        return;
    }
    QStringList unknown;
    for (const Token& token : trace.queries(Kind::Encoder))
        if (token.unknown)
            unknown << inQuotes(asText(token.text));
    unknown.removeDuplicates();
    if (!unknown.isEmpty())
        setHint({i18n("The model doesn't know %1, and reads the unknown token there.",
                      unknown.mid(0, 8).join(' '))});
}

int Page::sourceOf(const TracePtr& trace) {
    auto& traces = slide_.traces;
    if (std::ranges::find(traces, trace) == traces.end())
        traces.push_back(trace);
    return static_cast<int>(std::ranges::find(traces, trace) - traces.begin());
}

Table Page::table(const TracePtr& trace, Site site) {
    if (stop_ && stop_())
        throw Cancelled();
    Table table{.values = trace->matrix(site),
                .rowLabels = labelsOf(trace->rowTokens(site)),
                .origin = Origin{sourceOf(trace), site}};
    if (isQueryByKey(site.stage))
        table.columnLabels = labelsOf(trace->keys(site.kind));
    const Site scores = siteOf(headOf(site), Stage::Scores);
    if (site.stage == Stage::Weights && (table.values.array() == 0).any() && trace->has(scores))
        table.masked = trace->matrix(scores).array() == -INFINITY;
    return table;
}

} // namespace attnlab
