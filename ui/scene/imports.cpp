#include "ui/scene/imports.h"

#include "ui/scene/i18n.h"
#include "ui/scene/recent.h"
#include "ui/scene/resources.h"

#include <QFileInfo>
#include <QJsonArray>

namespace attnlab {
namespace {

// Copies of a Scene share the nested object, so finding it here compares pointers and not numbers.
Recent<QJsonObject, ImportedAttention> parsedImports(2);

} // namespace

QJsonObject importJson(const Scene& scene) {
    return scene.import->json;
}

ImportPtr importFromJson(const QJsonObject& json) {
    static Recent<QJsonObject, ImportPtr> known(16);
    return known.get(json, [&] { return std::make_shared<const Import>(Import{json}); });
}

ImportPtr importOfFormat1(QJsonObject& controls) {
    const QJsonValue old = controls.take("imported");
    const QJsonValue tokens = controls.take("importedTokens");
    if (!old.isObject())
        return nullptr;
    return importFromJson({{"name", old["name"]}, {"data", old["arrays"]}, {"tokens", tokens.toArray()}});
}

Edit importAttention(const QString& path, const TextOptions& options) {
    const ImportedAttention attention = readAttention(toPath(path), options);
    const QJsonObject embedded{{"name", QFileInfo(path).fileName()}, {"data", asText(attention.toJson())}};
    parsedImports.get(embedded, [&] { return attention; });
    return [embedded](Scene& scene) {
        if (scene.step != "explore/links" && scene.step != "explore/heads")
            scene.setStep("explore/heatmap");
        scene.controls = {};
        scene.import = importFromJson(embedded);
        scene.whatIf = {};
        scene.pin.reset();
    };
}

Edit importTokens(const QString& path, const TextOptions& options) {
    QJsonArray tokens;
    for (const std::string& token : readTokens(toPath(path), options))
        tokens << asText(token);
    return [tokens](Scene& scene) {
        if (importName(scene).isEmpty())
            throw Error("A token file labels an imported array. Open the array first.");
        QJsonObject json = scene.import->json;
        json["tokens"] = tokens;
        scene.import = importFromJson(json);
    };
}

QString importName(const Scene& scene) {
    return scene.import ? scene.import->json["name"].toString() : QString();
}

ImportedAttention importOf(const Scene& scene) {
    const QJsonObject embedded = scene.import->json;
    return parsedImports.get(
        embedded, [&] { return ImportedAttention::fromJson(embedded["data"].toString().toStdString()); });
}

} // namespace attnlab
