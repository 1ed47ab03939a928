#include "ui/library/model_paths.h"

#include "ui/library/models.h"
#include "ui/library/scene_files.h"
#include "ui/scene/controls.h"
#include "ui/scene/sources.h"

#include <QDir>
#include <QRegularExpression>

namespace attnlab {
namespace {

/// Renames each model in a scene's JSON but those that come with the program.
QJsonObject withModelsRenamed(QJsonObject scene, const std::function<QJsonValue(const QString&)>& rename) {
    const auto renameIn = [&](QJsonObject& object, const QString& key) {
        if (const QString name = object.value(key).toString();
            !name.isEmpty() && !bundledModel(name) && !isTinyModel(name))
            object.insert(key, rename(name));
    };
    renameIn(scene, "model");
    const QString chapter = scene.value("step").toString().section('/', 0, 0);
    QJsonObject controls = scene.value("controls").toObject();
    for (const QString& name : controls.keys()) {
        if (const Declaration* declaration = declarationOf(chapter, name);
            declaration && declaration->type == Declaration::Type::ModelName) {
            renameIn(controls, name);
            scene["controls"] = controls;
        }
    }
    return scene;
}

bool startsWithDots(const QString& name) {
    return name.startsWith("./") || name.startsWith("../");
}

bool isForeignPath(const QString& name) {
    return isAbsolutePath(name) != QDir::isAbsolutePath(name);
}

QString wholePath(const QDir& from, const QString& name) {
    return isForeignPath(name) ? name : QDir::cleanPath(from.absoluteFilePath(name));
}

} // namespace

bool isAbsolutePath(const QString& name) {
    static const QRegularExpression root(R"(^([/\\]|\w:))");
    return name.contains(root);
}

bool usesModel(const Scene& scene) {
    return checkpointUse(scene.step) != CheckpointUse::None && !scene.import();
}

QJsonObject withOnlyUsedFolders(const Scene& scene) {
    QJsonObject json = withModelsRenamed(toJson(scene), [&](const QString& name) -> QJsonValue {
        if (!isAbsolutePath(name) && !startsWithDots(name) && !QFileInfo(name).isDir())
            return name;
        return usesModel(scene) ? QJsonValue(wholePath(QDir::current(), name)) : QJsonValue::Undefined;
    });
    if (!json.contains("model"))
        json["model"] = BundledModel{scene.pair}.name();
    return json;
}

QJsonObject withFoldersRelativeTo(const QString& file, const QJsonObject& scene) {
    return withModelsRenamed(scene, [&](const QString& name) {
        if (!isAbsolutePath(name) || isForeignPath(name))
            return name;
        const QString path = QFileInfo(file).absoluteDir().relativeFilePath(name);
        // The dots keep it from being taken for a bundled or a Hugging Face name.
        return startsWithDots(path) || isAbsolutePath(path) ? path : "./" + path;
    });
}

QJsonObject withFoldersFoundFrom(const QString& file, const QJsonObject& scene) {
    return withModelsRenamed(scene, [&](const QString& name) {
        const QString beside = wholePath(QFileInfo(file).absoluteDir(), name);
        if (QFileInfo(beside).isDir())
            return beside;
        if (QFileInfo(name).isDir())
            return wholePath(QDir::current(), name);
        return startsWithDots(name) || isAbsolutePath(name) ? beside : name;
    });
}

} // namespace attnlab
