#include "ui/slides/page.h"

#include "core/trace/imported_trace.h"
#include "ui/scene/i18n.h"
#include "ui/scene/models.h"
#include "ui/scene/runs.h"
#include "ui/slides/run_notices.h"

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
    const bool typed = request.text == scene().text.toStdString();
    for (Notice& notice : typed ? noticesOn(*trace, scene().text) : QList<Notice>{})
        addNotice(std::move(notice));
    return trace;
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
    const auto* imported = dynamic_cast<const ImportedTrace*>(trace.get());
    if (imported && site.stage == Stage::Weights && !table.masked.any())
        if (auto causal = imported->causalMask(site.kind, table.values))
            table.masked = *std::move(causal);
    return table;
}

} // namespace attnlab
