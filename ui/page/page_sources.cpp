#include "ui/page/page.h"

#include "core/formats/imported/trace.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"
#include "ui/page/run_notices.h"
#include "ui/scene/sources.h"
#include "ui/words/i18n.h"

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
    if (const QString note = trainingDataNote(asText(model->info().name), asText(request.text));
        !note.isEmpty())
        addFootnote(note);
    const bool typed = request.text == scene().text.toStdString();
    for (Notice& notice : typed ? noticesOn(*trace, scene().text) : QList<Notice>{})
        addNotice(std::move(notice));
    return trace;
}

int Page::sourceOf(const TracePtr& trace, const char* name) {
    auto& traces = slide_.traces;
    const auto placeOf = [&](const TracePtr& one) { return std::ranges::find(traces, one) - traces.begin(); };
    if (!name && placeOf(trace) < std::ssize(traces))
        return static_cast<int>(placeOf(trace));
    const QStringList names = sourceNames(scene().step);
    const qsizetype place = name ? names.indexOf(name) : placeOf(nullptr);
    if (place < 0 || place >= names.size())
        throw std::logic_error("A trace has no name in the Sources of " + scene().step.toStdString());
    traces.resize(std::max<std::size_t>(traces.size(), place + 1));
    if (traces[place] && traces[place] != trace)
        throw std::logic_error("Two traces have one name in " + scene().step.toStdString());
    traces[place] = trace;
    return static_cast<int>(place);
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
