#include "ui/library/scene_files.h"

#include "ui/library/imports.h"
#include "ui/library/model_paths.h"
#include "ui/library/pictures.h"

namespace attnlab {

QJsonObject toJson(const Scene& scene) {
    QJsonObject json = writeSceneFields(scene, scene.import() ? importJson(scene) : QJsonObject());
    if (const QJsonObject picture = shownPictureJson(scene); !picture.isEmpty())
        json["picture"] = picture;
    return json;
}

Scene sceneFromJson(const QJsonObject& json) {
    Scene scene = readSceneFields(json, importOfFormat1);
    Scene usual = defaultScene();
    if (json["pair"].isString())
        choosePair(usual, scene.pair);
    if (json["model"].isString())
        chooseModel(usual, scene.model);
    scene.model = usual.model;
    if (!json["pair"].isString())
        scene.pair = usual.pair;
    if (!json["text"].isString())
        scene.text = usual.text;
    return scene;
}

Scene readScene(const QString& path) {
    return sceneFromJson(withFoldersFoundFrom(path, readJsonFile(path)));
}

} // namespace attnlab
