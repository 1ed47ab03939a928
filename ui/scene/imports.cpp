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

Edit importAttention(const QString& path) {
    const ImportedAttention attention = readAttention(toPath(path));
    const QJsonObject embedded{{"name", QFileInfo(path).fileName()}, {"arrays", asText(attention.toJson())}};
    parsedImports.get(embedded, [&] { return attention; });
    return [embedded](Scene& scene) {
        if (scene.step != "explore/links" && scene.step != "explore/heads")
            scene.setStep("explore/heatmap");
        scene.controls = {{"imported", embedded}};
        scene.whatIf = {};
        scene.pin.reset();
    };
}

Edit importTokens(const QString& path) {
    QJsonArray tokens;
    for (const std::string& token : readTokens(toPath(path)))
        tokens << asText(token);
    return [tokens](Scene& scene) {
        if (importName(scene).isEmpty())
            throw Error("A token file labels an imported array. Open the array first.");
        scene.controls["importedTokens"] = tokens;
    };
}

QString importName(const Scene& scene) {
    return scene.controls["imported"]["name"].toString();
}

ImportedAttention importOf(const Scene& scene) {
    const QJsonObject embedded = scene.controls["imported"].toObject();
    return parsedImports.get(
        embedded, [&] { return ImportedAttention::fromJson(embedded["arrays"].toString().toStdString()); });
}

} // namespace attnlab
