#include "ui/lecture/lecture_file.h"

#include "core/io/files.h"
#include "ui/scene/i18n.h"
#include "ui/scene/resources.h"
#include "ui/scene/scene_json.h"
#include "ui/slides/catalogue.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace attnlab {
namespace {

constexpr const char* lectureFormat = "attnlab-lecture";

void requireWithinLimits(const QString& path, qint64 bytes, qsizetype slides) {
    if (bytes > maxLectureBytes || slides > maxLectureSlides)
        throw Error("%1 is too large for a lecture, which holds at most %2 slides and %3 MB.", path,
                    maxLectureSlides, maxLectureBytes >> 20);
}

void requireShowable(const LectureSlide& slide) {
    // By any system's spelling, since the lecture may come from another.
    static const QRegularExpression absolutePath(R"(^([/\\]|\w:))");
    const Scene scene = slide.scene();
    stepNamed(scene.step);
    if (scene.chapter() == "explore" && scene.model.contains(absolutePath) && !QFileInfo::exists(scene.model))
        throw Error("The model %1 isn’t on this computer.", scene.model);
}

} // namespace

Lecture readLecture(const QString& path) {
    requireWithinLimits(path, QFileInfo(path).size(), 0);
    QJsonObject json = parseJsonObject(QByteArray::fromStdString(readFile(toPath(path))), path);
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

QString lectureWarning(const Lecture& lecture) {
    QStringList sentences;
    if (lecture.version > lectureVersion)
        sentences << i18n("This lecture comes from a newer Attention Lab (format %1; this one reads %2).",
                          lecture.version, lectureVersion);
    QStringList numbers;
    QString firstCause;
    for (int i = 0; i < lecture.size(); ++i) {
        try {
            requireShowable(lecture.slides[i]);
        } catch (const Error& failure) {
            numbers << asText(i + 1);
            if (firstCause.isEmpty())
                firstCause = i18n("Slide %1: %2", i + 1, describe(failure));
        }
    }
    if (!numbers.isEmpty())
        sentences << firstCause;
    if (numbers.size() > 1)
        sentences << i18n("In all, %1 slides can’t be shown.", numbers.size());
    if (!sentences.isEmpty())
        sentences << i18n("Saving keeps everything that is in the file.");
    return sentences.join(' ');
}

QString exampleLecturePath() {
    return resourcePath(language() == Language::Chinese ? "lectures/twenty-minutes.zh.attnlab"
                                                        : "lectures/twenty-minutes.en.attnlab");
}

} // namespace attnlab
