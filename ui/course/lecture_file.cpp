#include "ui/course/lecture_file.h"

#include "core/io/files.h"
#include "ui/course/shared_imports.h"
#include "ui/course/travel_needs.h"
#include "ui/library/model_paths.h"
#include "ui/library/save_file.h"
#include "ui/library/scene_files.h"
#include "ui/scene/format1.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab {
namespace {

constexpr const char* lectureFormat = "attnlab-lecture";

void requireWithinLimits(const QString& path, std::size_t bytes, qsizetype slides) {
    if (bytes > maxTextFileBytes || slides > maxLectureSlides)
        throw Error("%1 is too large for a lecture, which holds at most %2 slides and %3 MiB.", path,
                    maxLectureSlides, maxTextFileBytes >> 20);
}

/// In the current format and with its folders found, or else as it is in the file.
LectureSlide slideReadFrom(const QString& path, const QJsonValue& json, bool newerLecture) {
    LectureSlide stored(json), found(json);
    if (!json["scene"].isObject())
        return stored;
    const QJsonObject scene = json["scene"].toObject();
    found = travel::withSceneRespelt(found, withFoldersFoundFrom(path, scene));
    const bool current = scene["version"] == sceneVersion;
    if (current ? found == stored : newerLecture)
        return stored;
    const std::optional<Scene> read = found.readableScene();
    if (!read || (!current && !isChapterOfFormat1(read->chapter())))
        return stored;
    if (!current)
        found.setScene(*read);
    return found;
}

QJsonValue slideWrittenTo(const QString& path, LectureSlide slide) {
    const QJsonObject scene = slide.json()["scene"].toObject();
    const QJsonObject relative = withFoldersRelativeTo(path, scene);
    if (scene["version"] == sceneVersion && relative != scene && slide.readableScene())
        slide = travel::withSceneRespelt(slide, relative);
    return slide.json();
}

} // namespace

Lecture readLecture(const QString& path) {
    QJsonObject json = readJsonFile(path);
    if (json.take("format") != lectureFormat)
        throw Error("%1 is not an Attention Lab lecture.", path);
    Lecture lecture;
    lecture.version = json.take("version").toInt();
    const QJsonValue slides = json.value("slides");
    if (lecture.version > lectureVersion && !slides.isArray())
        throw Error("%1 comes from a newer Attention Lab (format %2; this one reads %3).", path,
                    lecture.version, lectureVersion);
    if (lecture.version < 1 || !slides.isArray())
        throw Error("%1 is damaged: a lecture needs a “version” and a list of “slides”.", path);
    requireWithinLimits(path, 0, slides.toArray().size());
    json = withImportsInSlides(json);
    for (const QJsonValue slide : json.take("slides").toArray())
        lecture.slides << slideReadFrom(path, slide, lecture.version > lectureVersion);
    lecture.version = std::max(lecture.version, lectureVersion);
    if (json.value("title").isString())
        lecture.title = json.take("title").toString();
    lecture.otherFields = json;
    return lecture;
}

void writeLecture(const Lecture& lecture, const QString& path) {
    QJsonArray slides;
    for (const LectureSlide& slide : lecture.slides)
        slides << slideWrittenTo(path, slide);
    QJsonObject json = lecture.otherFields;
    json["format"] = lectureFormat;
    json["version"] = lecture.version;
    json["slides"] = slides;
    if (!lecture.title.isEmpty())
        json["title"] = lecture.title;
    const QByteArray text = QJsonDocument(withImportsShared(json)).toJson();
    requireWithinLimits(path, text.size(), slides.size());
    saveFile(path, text);
}

QString exampleLecturePath() {
    return resourcePath(language() == Language::Chinese ? "lectures/twenty-minutes.zh.attnlab"
                                                        : "lectures/twenty-minutes.en.attnlab");
}

} // namespace attnlab
