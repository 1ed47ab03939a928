#include "ui/scene/import.h"

#include <QJsonArray>

namespace attnlab {

bool Imported::operator==(const Imported& other) const {
    return import == other.import || (!import->json.isEmpty() && import->json == other.import->json);
}

void showImport(Scene& scene, Import import) {
    scene.source = Imported{std::make_shared<const Import>(std::move(import))};
}

Import importFromJson(const QJsonObject& json) {
    if (json.contains("dataId"))
        throw Error("This slide’s imported numbers are missing from the lecture’s “importData”.");
    Import import{.name = json["name"].toString(),
                  .choice = {json["array"].toString().toStdString(), json["batch"].toInt()},
                  .data = json["data"].toString(),
                  .json = json};
    if (import.name.isEmpty() || import.data.isEmpty())
        throw Error("The embedded attention is damaged.");
    for (const QJsonValue token : json["tokens"].toArray())
        import.choice.tokens.push_back(token.toString().toStdString());
    return import;
}

void changeImport(Scene& scene, const std::function<void(ImportChoice&)>& change) {
    if (!scene.import())
        return;
    const ImportChoice& before = scene.import()->choice;
    Import import = *scene.import();
    change(import.choice);
    if (import.choice == before)
        return;
    if (import.choice.array != before.array || import.choice.axes != before.axes) {
        for (const char* control : {"kind", "layer", "head", "stage", "stack"})
            scene.controls.remove(control);
        scene.pin.reset();
    }
    import.json = {};
    showImport(scene, std::move(import));
}

QString importName(const Scene& scene) {
    return scene.import() ? scene.import()->name : QString();
}

} // namespace attnlab
