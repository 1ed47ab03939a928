#include "ui/window/lecture/shelved_scenes.h"

#include "core/io/files.h"
#include "ui/course/catalogue.h"
#include "ui/library/imports.h"
#include "ui/library/save_file.h"
#include "ui/library/scene_files.h"
#include "ui/window/lecture/recovery.h"
#include "ui/words/resources.h"

#include <QCryptographicHash>

namespace attnlab {
namespace {

constexpr const char* dataFileField = "autosavedData";

/// An import whose tokens, array or axes don't fit has no numbers to save, so it is kept without them.
Scene withWhatFits(Scene scene) {
    const auto isStuck = [&] {
        return scene.import() && scene.import()->json.isEmpty() &&
               !failureOf([&] { traceOfImport(scene); }).isEmpty();
    };
    if (isStuck())
        changeImport(scene, [](ImportChoice& choice) { choice.tokens.clear(); });
    if (isStuck())
        changeImport(scene, [](ImportChoice& choice) { choice = {}; });
    return scene;
}

} // namespace

QJsonObject ShelvedScenes::put(const Scene& scene) {
    QJsonObject json = toJson(withWhatFits(scene));
    QJsonObject imported = json.value("import").toObject();
    const QJsonValue data = imported.value("data");
    if (!data.isString())
        return json;
    QString name = written_.key(data);
    if (name.isEmpty()) {
        const QByteArray bytes = data.toString().toUtf8();
        name = QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex());
        folder_.mkpath(folder_.absolutePath());
        if (QFileInfo(folder_, name).size() != bytes.size())
            saveFile(folder_.filePath(name), bytes);
        written_[name] = data;
    }
    needed_ << name;
    imported.remove("data");
    json["import"] = imported;
    json[dataFileField] = name;
    return json;
}

Scene ShelvedScenes::get(QJsonObject json) const {
    if (const QString name = json.take(dataFileField).toString(); !name.isEmpty()) {
        QJsonObject imported = json.value("import").toObject();
        imported["data"] = QString::fromStdString(readFile(toPath(folder_.filePath(name))));
        json["import"] = imported;
    }
    Scene scene = sceneFromJson(json);
    stepNamed(scene.step);
    return scene;
}

void ShelvedScenes::sweep() {
    folder_.refresh();
    for (const QString& name : folder_.entryList(QDir::Files)) {
        if (!needed_.contains(name)) {
            folder_.remove(name);
            written_.remove(name);
        }
    }
    needed_.clear();
}

} // namespace attnlab
