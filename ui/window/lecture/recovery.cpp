#include "ui/window/lecture/recovery.h"

#include "ui/course/lecture_file.h"
#include "ui/course/markdown_lecture.h"
#include "ui/library/scene_files.h"
#include "ui/window/lecture/lecture_document.h"
#include "ui/window/lecture/shelved_scenes.h"

#include <QDateTime>

namespace attnlab {
namespace {

/// Empty if the file is gone or damaged: the work on the shelf then simply counts as unsaved.
Lecture lectureOrNothing(const QString& path) {
    try {
        return readAnyLecture(path);
    } catch (const Error&) {
        return {};
    }
}

void setAside(const QString& path, Recovery& recovery) {
    const QFileInfo file(path);
    const QString time = QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-zzz");
    const QString aside = file.dir().filePath("unread-" + time + '.' + file.suffix());
    const bool moved = QDir().rename(path, aside);
    recovery.mayOverwrite = recovery.mayOverwrite && moved;
    recovery.warnings << i18n("It is kept as %1.", QDir::toNativeSeparators(moved ? aside : path));
}

QJsonObject recoverScenes(const Shelf& shelf, Recovery& recovery) {
    QJsonObject place;
    if (!QFileInfo::exists(shelf.placeFile()))
        return place;
    QStringList causes{failureOf([&] { place = readJsonFile(shelf.placeFile()); })};
    const ShelvedScenes scenes(shelf.importsFolder());
    const auto sceneIn = [&](const QJsonValue& json) {
        std::optional<Scene> scene;
        if (json.isObject())
            causes << failureOf([&] { scene = scenes.get(json.toObject()); });
        return scene;
    };
    recovery.scene = sceneIn(place.value("scene"));
    recovery.draft = sceneIn(place.value("draft"));
    if (const std::optional<Scene> scene = sceneIn(place.value("leftScene")))
        recovery.lectureLeftAt = SlidePlace{*scene, place.value("leftPosition").toInt(-1)};
    const QJsonObject left = place.value("left").toObject();
    for (const QString& name : left.keys())
        if (const std::optional<Scene> scene = sceneIn(left[name]))
            recovery.scenesLeft[name] = *scene;
    causes.removeAll(QString());
    if (!causes.isEmpty()) {
        recovery.warnings << i18n("What was open last time can’t all be restored. %1", causes.first());
        setAside(shelf.placeFile(), recovery);
    }
    return place;
}

/// Returns what was noted with it.
QJsonObject recoverShelvedLecture(const Shelf& shelf, Recovery& recovery) {
    Lecture lecture = readLecture(shelf.lectureFile());
    const QJsonValue origin = lecture.otherFields.take(shelvedOriginField);
    const QString path = origin["path"].toString();
    recovery.saved = origin["modified"].toBool() ? lectureOrNothing(path) : lecture;
    recovery.lecture = lecture;
    recovery.path = path;
    recovery.fingerprint = origin["fingerprint"].toString();
    return origin.toObject();
}

void reopenLecture(const QString& path, Recovery& recovery) {
    recovery.fingerprint = fingerprintOf(path);
    recovery.lecture = recovery.saved = readAnyLecture(path);
    recovery.path = path;
}

void recoverPosition(const QJsonObject& place, const QJsonObject& origin, Recovery& recovery) {
    const auto isSlide = [&](int position) { return position >= 0 && position < recovery.lecture.size(); };
    // A kill between the two files leaves a place that counts the slides of an earlier lecture.
    const bool outdated =
        place.contains("position") && origin.contains("edition") && origin["edition"] != place["edition"];
    // In a file that has changed meanwhile, the same number may be another slide's.
    const bool sameSlides =
        !outdated && place["fingerprint"].toString(recovery.fingerprint) == recovery.fingerprint;
    if (!sameSlides || !recovery.lectureLeftAt || !isSlide(*recovery.lectureLeftAt->position))
        recovery.lectureLeftAt.reset();
    const int position = (outdated ? origin : place)["position"].toInt(-1);
    if (outdated && isSlide(position)) {
        recovery.scene = recovery.lecture.slides[position].readableScene();
        recovery.draft.reset();
    }
    if (recovery.scene && isSlide(position) && (sameSlides || outdated))
        recovery.position = position;
    else
        recovery.draft.reset();
    recovery.presenting =
        place["presenting"].toBool() && recovery.scene && (recovery.position || position < 0);
}

} // namespace

QString failureOf(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const std::exception& failure) {
        return describe(failure);
    }
}

Recovery recoverFrom(const Shelf& shelf) {
    Recovery recovery;
    const QJsonObject place = recoverScenes(shelf, recovery);
    recovery.lectureShown = place["lectureShown"].toBool();
    recovery.interrupted = place["open"].toBool();
    QJsonObject origin;
    if (QFileInfo::exists(shelf.lectureFile())) {
        if (const QString cause = failureOf([&] { origin = recoverShelvedLecture(shelf, recovery); });
            !cause.isEmpty()) {
            recovery.warnings << i18n("Your unsaved lecture can’t be recovered. %1", cause);
            setAside(shelf.lectureFile(), recovery);
        }
    } else if (const QString path = place["lecture"].toString(); !path.isEmpty()) {
        if (const QString cause = failureOf([&] { reopenLecture(path, recovery); }); !cause.isEmpty())
            recovery.warnings << cause;
    }
    recoverPosition(place, origin, recovery);
    return recovery;
}

} // namespace attnlab
