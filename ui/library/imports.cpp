#include "ui/scene/imports.h"

#include "core/trace/analysis.h"
#include "ui/scene/drawn_heads.h"
#include "ui/scene/recent.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QFileInfo>
#include <QJsonArray>

#include <mutex>

namespace attnlab {
namespace {

constexpr std::size_t mostBytesForAllHeads = std::size_t{16} << 20;
constexpr std::size_t mostSavedBytes = std::size_t{128} << 20;

using ImportedTracePtr = std::shared_ptr<const ImportedTrace>;

ImportedAttention attentionInData(const QString& data) {
    static Recent<QString, ImportedAttention> recent(4);
    return recent.get(data, [&] { return ImportedAttention::fromJson(data.toStdString()); });
}

ImportedTracePtr rememberedImportTrace(const Scene& scene, const ImportShowing& showing) {
    static Recent<std::tuple<ImportedAttention, ImportChoice, ImportShowing>, ImportedTracePtr> recent(4);
    const ImportedAttention attention = importOf(scene);
    return recent.get({attention, scene.import->choice, showing}, [&] {
        return std::make_shared<const ImportedTrace>(showing == ImportShowing{}
                                                         ? attention.run(scene.import->choice)
                                                         : rememberedImportTrace(scene, {})->run(),
                                                     showing);
    });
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
                    (bytes + (1 << 20) - 1) >> 20, scene.import->name, mostSavedBytes >> 20);
    return heads;
}

} // namespace

QJsonObject importJson(const Scene& scene) {
    if (!scene.import->json.isEmpty())
        return scene.import->json;
    static Recent<std::tuple<ImportedAttention, ImportChoice, QString, std::vector<Head>>, QJsonObject>
        recent(4);
    const ImportedTracePtr trace = rememberedImportTrace(scene, {});
    const std::vector<Head> heads = headsToSave(scene, *trace);
    return recent.get({importOf(scene), scene.import->choice, scene.import->name, heads}, [&] {
        const std::string data = savedJson(trace->run(), heads);
        return QJsonObject{{"name", scene.import->name},
                           {"array", asText(trace->run().array)},
                           {"batch", trace->run().batch},
                           {"data", QLatin1String(data.data(), std::ssize(data))}};
    });
}

ImportPtr importFromJson(const QJsonObject& json) {
    struct Known {
        QJsonObject json;
        std::weak_ptr<const Import> import;
    };
    static std::mutex mutex;
    static std::vector<Known> known;
    const std::lock_guard lock(mutex);
    std::erase_if(known, [](const Known& entry) { return entry.import.expired(); });
    for (const Known& entry : known)
        if (ImportPtr import = entry.import.lock(); import && entry.json == json)
            return import;

    Import import{.name = json["name"].toString(),
                  .choice = {json["array"].toString().toStdString(), json["batch"].toInt()},
                  .data = json["data"].toString(),
                  .json = json};
    if (import.name.isEmpty() || import.data.isEmpty())
        throw Error("The embedded attention is damaged.");
    for (const QJsonValue token : json["tokens"].toArray())
        import.choice.tokens.push_back(token.toString().toStdString());
    ImportPtr shared = std::make_shared<const Import>(std::move(import));
    known.push_back({json, shared});
    return shared;
}

ImportPtr importOfFormat1(QJsonObject& controls) {
    const QJsonValue old = controls.take("imported");
    const QJsonValue tokens = controls.take("importedTokens");
    if (old["name"].toString().isEmpty())
        return nullptr;
    // Format 1 chose an array by its place, and brought both numbers into range.
    const ImportedAttention attention = attentionInData(old["arrays"].toString());
    const std::vector<std::string> arrays = attention.arrays();
    const std::string& array =
        arrays[std::clamp(controls.take("array").toInt(), 0, static_cast<int>(arrays.size()) - 1)];
    const double lastBatch = attention.option({array}).batches - 1;
    return importFromJson({{"name", old["name"]},
                           {"array", asText(array)},
                           {"batch", qRound(std::clamp(controls.take("batch").toDouble(), 0.0, lastBatch))},
                           {"tokens", tokens.toArray()},
                           {"data", old["arrays"]}});
}

Edit importAttention(const QString& path, const TextOptions& options) {
    const auto import = std::make_shared<const Import>(
        Import{.name = QFileInfo(path).fileName(), .file = readAttention(toPath(path), options)});
    return [import](Scene& scene) {
        if (scene.step != "explore/links" && scene.step != "explore/heads")
            scene.setStep("explore/heatmap");
        scene.controls = {};
        scene.import = import;
        scene.whatIf = {};
        scene.pin.reset();
    };
}

Edit importTokens(const QString& path, const TextOptions& options) {
    return [tokens = readTokens(toPath(path), options)](Scene& scene) {
        if (!scene.import)
            throw Error("A token file labels an imported array. Open the array first.");
        changeImport(scene, [&](ImportChoice& choice) { choice.tokens = tokens; });
    };
}

void changeImport(Scene& scene, const std::function<void(ImportChoice&)>& change) {
    if (!scene.import)
        return;
    const ImportChoice& before = scene.import->choice;
    Import import = *scene.import;
    change(import.choice);
    if (import.choice == before)
        return;
    if (import.choice.array != before.array || import.choice.axes != before.axes) {
        for (const char* control : {"kind", "layer", "head", "stage", "stack"})
            scene.controls.remove(control);
        scene.pin.reset();
    }
    import.json = {};
    scene.import = std::make_shared<const Import>(std::move(import));
}

QString importName(const Scene& scene) {
    return scene.import ? scene.import->name : QString();
}

ImportedAttention importOf(const Scene& scene) {
    return scene.import->file ? *scene.import->file : attentionInData(scene.import->data);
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
