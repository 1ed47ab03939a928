#include "ui/window/lecture/autosave.h"

#include "ui/course/lecture_file.h"
#include "ui/library/save_file.h"
#include "ui/window/lecture/recovery.h"
#include "ui/window/main_window.h"

#include <QEventLoop>
#include <QJsonDocument>

namespace attnlab {
namespace {

constexpr int autosaveMilliseconds = 700;

/// Typed matrices and imports, which a few clicks wouldn't bring back.
bool holdsWork(const Scene& scene) {
    return !std::holds_alternative<ModelRun>(scene.source);
}

} // namespace

struct Autosave::Snapshot {
    QJsonObject place;
    Scene scene;
    std::optional<Scene> draft;
    QHash<QString, Scene> left;
    Lecture lecture; ///< Empty if it is all in its own file.
};

Autosave::Autosave(const Shelf& shelf, Workspace& workspace, MainWindow& window)
    : shelf_(shelf), workspace_(workspace), window_(window), writable_(shelf.isHeld()),
      scenes_(shelf.importsFolder()) {
    writer_.setMaxThreadCount(1);
    if (shelf.isHeld())
        restore();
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
    write();
    writer_.waitForDone();
}

void Autosave::restore() {
    Recovery found;
    QEventLoop waiting;
    writer_.start([&] {
        found = recoverFrom(shelf_);
        QMetaObject::invokeMethod(&waiting, &QEventLoop::quit, Qt::QueuedConnection);
    });
    QTimer::singleShot(autosaveMilliseconds, &waiting,
                       [this] { workspace_.inform(i18n("Restoring what was open last time…")); });
    waiting.exec(QEventLoop::ExcludeUserInputEvents);
    writer_.waitForDone();

    writable_ = found.mayOverwrite;
    LectureDocument& document = window_.lectureDocument();
    document.resume(found.lecture, found.saved, found.path, found.fingerprint);
    workspace_.resume({found.scene.value_or(workspace_.scene()), found.position}, found.draft,
                      found.scenesLeft);
    window_.setLectureShown(found.lectureShown || document.isModified());
    if (document.isModified())
        found.warnings << i18n("Your unsaved changes to the lecture were recovered.");
    if (!found.warnings.isEmpty())
        workspace_.warn(found.warnings.join(' '));
}

void Autosave::write() {
    const LectureDocument& document = window_.lectureDocument();
    Snapshot snapshot{{{"position", workspace_.position().value_or(-1)},
                       {"lecture", document.path()},
                       {"fingerprint", document.fingerprint()},
                       {"lectureShown", window_.isLectureShown()},
                       {"chinese", language() == Language::Chinese},
                       {"dark", workspace_.theme().dark},
                       {"geometry", QString::fromLatin1(window_.saveGeometry().toBase64())}},
                      workspace_.scene(),
                      workspace_.draft(),
                      workspace_.scenesLeft()};
    if (!workspace_.position())
        snapshot.left.remove(Workspace::placeOf(snapshot.scene.step));
    if (document.isModified() || (document.path().isEmpty() && workspace_.lecture() != Lecture{})) {
        snapshot.lecture = workspace_.lecture();
        snapshot.lecture.otherFields[shelvedOriginField] =
            QJsonObject{{"path", document.path()},
                        {"modified", document.isModified()},
                        {"fingerprint", document.fingerprint()}};
    }
    const bool atStake = snapshot.lecture != Lecture{} || holdsWork(snapshot.scene) ||
                         std::ranges::any_of(snapshot.left, holdsWork);
    writer_.clear(); // What still waits for a slow disk is out of date.
    writer_.start([this, snapshot, atStake] {
        const QString cause = store(snapshot);
        // Said once, and only of work that could be lost: it must not come back after every slide.
        if (cause.isEmpty())
            failing_ = false;
        else if (atStake && !std::exchange(failing_, true))
            QMetaObject::invokeMethod(this, [this, cause] {
                workspace_.warn(i18n("Some of your work is not being autosaved. %1", cause));
            });
    });
}

QString Autosave::store(Snapshot snapshot) {
    if (!writable_)
        return i18n("The folder %1 can’t be written to.",
                    QDir::toNativeSeparators(QFileInfo(shelf_.placeFile()).path()));
    QStringList causes;
    // One part that fails doesn't cost the others.
    const auto keep = [&](const std::function<void()>& part) {
        try {
            part();
        } catch (const std::exception& failure) {
            causes << describe(failure);
        }
    };
    keep([&] {
        if (snapshot.lecture == Lecture{})
            QFile::remove(shelf_.lectureFile());
        else if (shelved_ != snapshot.lecture)
            writeLecture(snapshot.lecture, shelf_.lectureFile());
        shelved_ = snapshot.lecture;
    });
    QJsonObject& place = snapshot.place;
    if (!causes.isEmpty())
        place.remove("position"); // It counts slides that the shelf doesn't have.
    keep([&] { place.insert("scene", scenes_.put(snapshot.scene)); });
    if (snapshot.draft)
        keep([&] { place.insert("draft", scenes_.put(*snapshot.draft)); });
    QJsonObject left;
    for (const QString& name : snapshot.left.keys())
        keep([&] { left.insert(name, scenes_.put(snapshot.left.value(name))); });
    place["left"] = left;
    keep([&] {
        saveFile(shelf_.placeFile(), QJsonDocument(place).toJson());
        scenes_.sweep();
    });
    return causes.value(0);
}

} // namespace attnlab
