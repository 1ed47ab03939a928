#include "ui/course/shared_imports.h"

#include "core/error.h"
#include "core/io/files.h"
#include "ui/library/scene_files.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QSet>

namespace attnlab {
namespace {

constexpr const char* importTable = "importData";
constexpr std::size_t mostImportedBytes = 4 * static_cast<std::size_t>(maxTextFileBytes);

/// Changes each distinct import once, so that slides with equal ones go on sharing its memory.
void changeEach(QJsonObject& lecture, const char* key, const std::function<void(QJsonObject&)>& change) {
    QList<std::pair<QJsonObject, QJsonObject>> done;
    std::size_t bytes = 0;
    QJsonArray slides = lecture.value("slides").toArray();
    for (qsizetype i = 0; i < slides.size(); ++i) {
        QJsonObject slide = slides.at(i).toObject();
        QJsonObject scene = slide.value("scene").toObject();
        if (scene.value("version") != sceneVersion || !scene.value(key).isObject())
            continue;
        const QJsonObject import = scene.value(key).toObject();
        auto found = std::ranges::find(done, import, &std::pair<QJsonObject, QJsonObject>::first);
        if (found == done.end()) {
            QJsonObject changed = import;
            change(changed);
            bytes += (import.contains("data") ? import : changed).value("data").toString().size();
            if (bytes > mostImportedBytes)
                throw Error("The imported numbers on a lecture’s slides may come to at most %1 MiB.",
                            mostImportedBytes >> 20);
            found = done.insert(done.end(), {import, changed});
        }
        scene[key] = found->second;
        slide["scene"] = scene;
        slides[i] = slide;
    }
    lecture["slides"] = slides;
}

void changeImports(QJsonObject& lecture, const std::function<void(QJsonObject& import)>& change) {
    for (const char* key : {"import", "picture"})
        changeEach(lecture, key, change);
}

} // namespace

QJsonObject withImportsShared(QJsonObject lecture) {
    if (lecture.contains(importTable) && !lecture.value(importTable).isObject())
        return lecture;
    QJsonObject table = lecture.value(importTable).toObject();
    changeImports(lecture, [&](QJsonObject& import) {
        if (!import.value("data").isString() || import.contains("dataId"))
            return;
        const QString data = import.take("data").toString();
        const QString id = QCryptographicHash::hash(data.toUtf8(), QCryptographicHash::Sha256).toHex();
        table[id] = data;
        import["dataId"] = id;
    });
    if (!table.isEmpty())
        lecture[importTable] = table;
    return lecture;
}

QJsonObject withImportsInSlides(QJsonObject lecture) {
    QJsonObject table = lecture.value(importTable).toObject();
    if (table.isEmpty())
        return lecture;
    QSet<QString> spent;
    changeImports(lecture, [&](QJsonObject& import) {
        const QJsonValue id = import.value("dataId");
        if (!id.isString() || !table.value(id.toString()).isString() || import.contains("data"))
            return;
        import.remove("dataId");
        import["data"] = table.value(id.toString());
        spent << id.toString();
    });
    for (const QJsonValue slide : lecture.value("slides").toArray())
        for (const char* key : {"import", "picture"})
            spent.remove(slide["scene"][key]["dataId"].toString());
    for (const QString& id : spent)
        table.remove(id);
    lecture.insert(importTable, table.isEmpty() ? QJsonValue::Undefined : QJsonValue(table));
    return lecture;
}

} // namespace attnlab
