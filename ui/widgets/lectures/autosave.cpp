#include "ui/widgets/lectures/autosave.h"

#include "core/io/files.h"
#include "ui/lecture/lecture_file.h"
#include "ui/scene/resources.h"
#include "ui/scene/scene_json.h"
#include "ui/slides/catalogue.h"
#include "ui/widgets/main_window.h"

#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>

namespace attnlab {
namespace {

constexpr int shelfCount = 8;
constexpr int autosaveMilliseconds = 700;
/// Kept in the shelved lecture itself, so that no kill can pair it with another lecture's path.
constexpr const char* originField = "autosavedFrom";

/// Empty if the file is gone or damaged: the work on the shelf then simply counts as unsaved.
Lecture lectureOrNothing(const QString& path) {
    try {
        return readLecture(path);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

Shelf::Shelf() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    QDir().mkpath(folder.path());
    for (const bool withWork : {true, false}) {
        for (int number = 0; number < shelfCount && !lock_; ++number) {
            stem_ = folder.filePath("autosave-" + asText(number));
            auto lock = std::make_unique<QLockFile>(stem_ + ".lock");
            lock->setStaleLockTime(0); // Only the death of its owner frees it.
            if (QFileInfo::exists(lectureFile()) == withWork && lock->tryLock())
                lock_ = std::move(lock);
        }
    }
    if (QFile file(placeFile()); lock_ && file.open(QIODevice::ReadOnly))
        place_ = parseJson(file.readAll()).object();
}

std::optional<Scene> Shelf::scene() const {
    try {
        const Scene scene = sceneFromJson(place_["scene"].toObject());
        stepNamed(scene.step);
        return scene;
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<Language> Shelf::language() const {
    if (!place_["chinese"].isBool())
        return std::nullopt;
    return place_["chinese"].toBool() ? Language::Chinese : Language::English;
}

Autosave::Autosave(const Shelf& shelf, Workspace& workspace, MainWindow& window)
    : shelf_(shelf), workspace_(workspace), window_(window) {
    if (!shelf.isHeld())
        return;
    const QJsonObject& place = shelf.place();
    window.restoreGeometry(QByteArray::fromBase64(place["geometry"].toString().toLatin1()));
    window.setLectureShown(place["lectureShown"].toBool());
    restoreLecture();
    if (const int position = place["position"].toInt(-1);
        position >= 0 && position < workspace.lecture().size())
        workspace.show(Waypoint{workspace.scene(), position});

    writer_.setMaxThreadCount(1);
    delay_.setSingleShot(true);
    delay_.setInterval(autosaveMilliseconds);
    const auto schedule = [this] {
        if (!delay_.isActive())
            delay_.start();
    };
    connect(&delay_, &QTimer::timeout, this, &Autosave::write);
    connect(&workspace, &Workspace::slideChanged, this, schedule);
    connect(&window.lectureDocument(), &LectureDocument::changed, this, schedule);
}

Autosave::~Autosave() {
    if (shelf_.isHeld())
        write();
    writer_.waitForDone();
}

void Autosave::restoreLecture() {
    LectureDocument& document = window_.lectureDocument();
    const bool shelved = QFileInfo::exists(shelf_.lectureFile());
    const QString source = shelved ? shelf_.lectureFile() : shelf_.place()["lecture"].toString();
    if (source.isEmpty())
        return;
    try {
        Lecture lecture = readLecture(source);
        if (!shelved)
            return document.resume(lecture, lecture, source);
        const QJsonValue origin = lecture.otherFields.take(originField);
        const QString path = origin["path"].toString();
        document.resume(lecture, origin["modified"].toBool() ? lectureOrNothing(path) : lecture, path);
        if (document.isModified()) {
            window_.setLectureShown(true);
            workspace_.warn(i18n("Your unsaved changes to the lecture were recovered."));
        }
    } catch (const std::exception& failure) {
        workspace_.warn(describe(failure));
    }
}

void Autosave::write() {
    const LectureDocument& document = window_.lectureDocument();
    const QJsonObject place{{"scene", toJson(workspace_.scene())},
                            {"position", workspace_.position().value_or(-1)},
                            {"lecture", document.path()},
                            {"lectureShown", window_.isLectureShown()},
                            {"chinese", language() == Language::Chinese},
                            {"dark", workspace_.theme().dark},
                            {"geometry", QString::fromLatin1(window_.saveGeometry().toBase64())}};
    Lecture lecture;
    if (document.isModified() || (document.path().isEmpty() && workspace_.lecture() != lecture)) {
        lecture = workspace_.lecture();
        lecture.otherFields[originField] =
            QJsonObject{{"path", document.path()}, {"modified", document.isModified()}};
    }
    writer_.start([this, place, lecture] {
        try {
            if (lecture == Lecture{})
                QFile::remove(shelf_.lectureFile());
            else if (shelved_ != lecture)
                writeLecture(lecture, shelf_.lectureFile());
            shelved_ = lecture;
            writeFile(toPath(shelf_.placeFile()), QJsonDocument(place).toJson().toStdString());
            failing_ = false;
        } catch (const std::exception& failure) {
            // Said once, and only of work that could be lost: it must not come back after every slide of a
            // lecture.
            if (lecture != Lecture{} && !std::exchange(failing_, true))
                QMetaObject::invokeMethod(this, [this, cause = describe(failure)] {
                    workspace_.warn(i18n("Your changes to the lecture are not being autosaved. %1", cause));
                });
        }
    });
}

} // namespace attnlab
