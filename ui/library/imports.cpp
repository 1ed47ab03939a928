#include "ui/library/imports.h"

#include "core/trace/analysis.h"
#include "ui/library/drawn_heads.h"
#include "ui/library/library.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QFileInfo>
#include <QJsonArray>

namespace attnlab {
namespace {

constexpr std::size_t mostBytesForAllHeads = std::size_t{16} << 20;
constexpr std::size_t mostSavedBytes = std::size_t{128} << 20;

using ImportedTracePtr = std::shared_ptr<const ImportedTrace>;
using AttentionPtr = std::shared_ptr<const ImportedAttention>;

AttentionPtr attentionInData(const QString& data) {
    return remembered(
        keyOf(data),
        [&] {
            return std::make_shared<const ImportedAttention>(ImportedAttention::fromJson(data.toStdString()));
        },
        // The key's characters, and the numbers that they spell.
        [&](const ImportedAttention&) { return Cost{data.size() * (sizeof(QChar) + 1)}; });
}

AttentionPtr attentionOf(const Import& import) {
    return import.file ? import.file : attentionInData(import.data);
}

ImportedTracePtr rememberedImportTrace(const Scene& scene, const ImportShowing& showing) {
    // The numbers are the attention's. A scene keeps a file's, but decoded ones must last as the trace does.
    struct TraceWithNumbers {
        ImportedTrace trace;
        AttentionPtr decoded;
    };
    const Import& import = *scene.import();
    const AttentionPtr attention = attentionOf(import);
    const AttentionPtr decoded = import.file ? nullptr : attention;
    return remembered(
        keyOf(attention, import.choice, showing),
        [&] {
            const std::shared_ptr<const TraceWithNumbers> both(new TraceWithNumbers{
                ImportedTrace(showing == ImportShowing{} ? attention->run(import.choice)
                                                         : rememberedImportTrace(scene, {})->run(),
                              showing),
                decoded});
            return ImportedTracePtr(both, &both->trace);
        },
        [&](const ImportedTrace&) { return Cost{.holds = decoded.get()}; });
}

/// They name kinds as the run does, whatever the scene shows it as.
std::vector<Head> headsToSave(const Scene& scene, const ImportedTrace& trace) {
    std::vector<Head> heads;
    for (const auto& [kind, stack] : trace.run().stacks)
        std::ranges::copy(headsOf(trace, kind), std::back_inserter(heads));
    if (bytesOfHeads(trace.run(), heads) <= mostBytesForAllHeads)
        return heads;
    heads = headsDrawn(scene, *traceOfImport(scene));
    if (trace.run().stacks.size() == 1)
        for (Head& head : heads)
            head.kind = trace.run().stacks.begin()->first;
    if (const std::size_t bytes = bytesOfHeads(trace.run(), heads); bytes > mostSavedBytes)
        throw Error("This view draws %1 MiB of %2, and a slide or scene can hold %3 MiB. Show fewer heads or "
                    "tokens, or export it as a picture.",
                    (bytes + (1 << 20) - 1) >> 20, scene.import()->name, mostSavedBytes >> 20);
    return heads;
}

} // namespace

QJsonObject importJson(const Scene& scene) {
    if (!scene.import()->json.isEmpty())
        return scene.import()->json;
    const ImportedTracePtr trace = rememberedImportTrace(scene, {});
    const std::vector<Head> heads = headsToSave(scene, *trace);
    const auto save = [&] {
        const std::string data = savedJson(trace->run(), heads);
        return QJsonObject{{"name", scene.import()->name},
                           {"array", asText(trace->run().array)},
                           {"batch", trace->run().batch},
                           {"data", QLatin1String(data.data(), std::ssize(data))}};
    };
    return remembered(keyOf(trace, scene.import()->name, heads), save, [&](const QJsonObject&) {
        return Cost{bytesOfHeads(trace->run(), heads) * 4 / 3}; // In base 64.
    });
}

QJsonObject importOfFormat1(QJsonObject& controls) {
    const QJsonValue old = controls.take("imported");
    const QJsonValue tokens = controls.take("importedTokens");
    if (old["name"].toString().isEmpty())
        return {};
    // Format 1 chose an array by its place, and brought both numbers into range.
    const ImportedAttention attention = *attentionInData(old["arrays"].toString());
    const std::vector<std::string> arrays = attention.arrays();
    const std::string& array =
        arrays[std::clamp(controls.take("array").toInt(), 0, static_cast<int>(arrays.size()) - 1)];
    const double lastBatch = attention.option({array}).batches - 1;
    return {{"name", old["name"]},
            {"array", asText(array)},
            {"batch", qRound(std::clamp(controls.take("batch").toDouble(), 0.0, lastBatch))},
            {"tokens", tokens.toArray()},
            {"data", old["arrays"]}};
}

Edit importAttention(const QString& path, const TextOptions& options) {
    const Imported imported{std::make_shared<const Import>(
        Import{.name = QFileInfo(path).fileName(),
               .file = std::make_shared<const ImportedAttention>(readAttention(toPath(path), options)),
               .path = QFileInfo(path).absoluteFilePath(),
               .reading = options})};
    return [imported](Scene& scene) {
        if (scene.step != "explore/links" && scene.step != "explore/heads")
            scene.setStep("explore/heatmap");
        scene.controls = {};
        scene.source = imported;
        scene.whatIf = {};
        scene.pin.reset();
    };
}

Edit importTokens(const QString& path, const TextOptions& options) {
    return [tokens = readTokens(toPath(path), options), path, options](Scene& scene) {
        if (!scene.import())
            throw Error("A token file labels an imported array. Open the array first.");
        changeImport(scene, [&](ImportChoice& choice) { choice.tokens = tokens; });
        Import import = *scene.import();
        import.tokensPath = QFileInfo(path).absoluteFilePath();
        if (import.reading.encoding.empty())
            import.reading.encoding = options.encoding;
        showImport(scene, std::move(import));
    };
}

ImportedAttention importOf(const Scene& scene) {
    return *attentionOf(*scene.import());
}

std::shared_ptr<const ImportedTrace> traceOfImport(const Scene& scene) {
    const ImportedTracePtr plain = rememberedImportTrace(scene, {});
    ImportShowing showing{kindNamed(scene.controls["kind"].toString().toStdString())};
    // Format 1 took every square for an encoder's, and its pins say so.
    if (!showing.kind && scene.pin)
        showing.kind = scene.pin->cell.site.kind;
    if (showing.kind && plain->layers(*showing.kind) > 0)
        showing.kind.reset();
    showing.asScores = drawsOnlyScores(scene);
    return rememberedImportTrace(scene, showing);
}

} // namespace attnlab
