#include "ui/lecture/lecture_file.h"

#include "core/io/files.h"
#include "ui/scene/i18n.h"
#include "ui/scene/resources.h"
#include "ui/scene/scene_json.h"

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

} // namespace

Lecture readLecture(const QString& path) {
    QJsonObject json = readJsonFile(path);
    if (json.take("format") != lectureFormat)
        throw Error("%1 is not an Attention Lab lecture.", path);
    Lecture lecture;
    lecture.version = json.take("version").toInt();
    const QJsonValue slides = json.take("slides");
    if (lecture.version > lectureVersion && !slides.isArray())
        throw Error("%1 comes from a newer Attention Lab (format %2; this one reads %3).", path,
                    lecture.version, lectureVersion);
    if (lecture.version < 1 || !slides.isArray())
        throw Error("%1 is damaged: a lecture needs a “version” and a list of “slides”.", path);
    requireWithinLimits(path, 0, slides.toArray().size());
    for (const QJsonValue slide : slides.toArray())
        lecture.slides << LectureSlide(slide);
    if (json.value("title").isString())
        lecture.title = json.take("title").toString();
    lecture.otherFields = json;
    return lecture;
}

void writeLecture(const Lecture& lecture, const QString& path) {
    QJsonArray slides;
    for (const LectureSlide& slide : lecture.slides)
        slides << slide.json();
    QJsonObject json = lecture.otherFields;
    json["format"] = lectureFormat;
    json["version"] = lecture.version;
    json["slides"] = slides;
    if (!lecture.title.isEmpty())
        json["title"] = lecture.title;
    const QByteArray text = QJsonDocument(json).toJson();
    requireWithinLimits(path, text.size(), slides.size());
    writeFile(toPath(path), {text.constData(), static_cast<std::size_t>(text.size())});
}

QString exampleLecturePath() {
    return resourcePath(language() == Language::Chinese ? "lectures/twenty-minutes.zh.attnlab"
                                                        : "lectures/twenty-minutes.en.attnlab");
}

} // namespace attnlab
