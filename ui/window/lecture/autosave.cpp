#include "ui/window/lecture/autosave.h"

#include "ui/course/lecture_file.h"
#include "ui/library/save_file.h"
#include "ui/window/lecture/recovery.h"
#include "ui/window/main_window.h"

#include <QEvent>
#include <QEventLoop>
#include <QJsonDocument>
#include <QUuid>

namespace attnlab {
namespace {

constexpr int slowRestoreMilliseconds = 700;
/// Between writes during a drag, typing or a film. Any other change is written at once.
constexpr int gestureMilliseconds = 200;
constexpr int retryMilliseconds = 5'000;
/// For the place, and for a lecture to grow.
constexpr qint64 leastReserveBytes = 1 << 20;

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
    std::optional<SlidePlace> lectureLeftAt;
    bool writable = false;
    Lecture lecture; ///< Empty if it is all in its own file.
};

Autosave::Autosave(const Shelf& shelf, Workspace& workspace, MainWindow& window)
    : shelf_(shelf), workspace_(workspace), window_(window), scenes_(shelf.importsFolder()) {
    writer_.setMaxThreadCount(1);
    restore();
    sinceWritten_.start();
    for (QTimer* timer : {&delay_, &retry_}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, &Autosave::write);
    }
    connect(&workspace, &Workspace::slideChanged, this, &Autosave::schedule);
    connect(&window.lectureDocument(), &LectureDocument::changed, this, &Autosave::schedule);
    window.installEventFilter(this);
    schedule();
}

Autosave::~Autosave() {
    write();
    writer_.waitForDone();
}

bool Autosave::hasResumed(const QString& path) const {
    const QString& open = window_.lectureDocument().path();
    return interrupted_ && !open.isEmpty() && QFileInfo(open) == QFileInfo(path);
}

// The window is hidden while presenting.
bool Autosave::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        schedule();
    return false;
}

void Autosave::schedule() {
    const bool streaming = workspace_.inGesture() || workspace_.isPlaying();
    const qint64 wait = streaming ? std::max<qint64>(0, gestureMilliseconds - sinceWritten_.elapsed()) : 0;
    delay_.start(static_cast<int>(wait));
}

void Autosave::restore() {
    Recovery found;
    QEventLoop waiting;
    writer_.start([&] {
        found = recoverFrom(shelf_);
        QMetaObject::invokeMethod(&waiting, &QEventLoop::quit, Qt::QueuedConnection);
    });
    QTimer::singleShot(slowRestoreMilliseconds, &waiting,
                       [this] { workspace_.inform(i18n("Restoring what was open last time…")); });
    waiting.exec(QEventLoop::ExcludeUserInputEvents);
    writer_.waitForDone();

    mayOverwrite_ = found.mayOverwrite;
    interrupted_ = found.interrupted && (found.position || found.lectureLeftAt);
    LectureDocument& document = window_.lectureDocument();
    document.resume(found.lecture, found.saved, found.path, found.fingerprint);
    if (found.lectureLeftAt) // The way back to the lecture is to the slide that was up last.
        workspace_.resume(*found.lectureLeftAt, std::nullopt, {});
    workspace_.resume({found.scene.value_or(workspace_.scene()), found.position}, found.draft,
                      found.scenesLeft);
    window_.setLectureShown(found.lectureShown || document.isModified());
    window_.setResumeOffered(found.presenting);
    if (document.isModified())
        found.warnings << i18n("Your unsaved changes to the lecture were recovered.");
    if (!found.warnings.isEmpty())
        workspace_.warn(found.warnings.join(' '));
}

void Autosave::write() {
    sinceWritten_.restart();
    const LectureDocument& document = window_.lectureDocument();
    const bool presenting = window_.presentation() != nullptr;
    Snapshot snapshot{{{"position", workspace_.position().value_or(-1)},
                       {"lecture", document.path()},
                       {"fingerprint", document.fingerprint()},
                       {"lectureShown", window_.isLectureShown()},
                       {"open", presenting || window_.isVisible()},
                       {"presenting", presenting},
                       {"chinese", language() == Language::Chinese},
                       {"dark", workspace_.theme().dark},
                       {"geometry", QString::fromLatin1(window_.saveGeometry().toBase64())}},
                      workspace_.scene(),
                      workspace_.draft(),
                      workspace_.scenesLeft(),
                      workspace_.lectureLeftAt(),
                      mayOverwrite_ && shelf_.hold()};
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
        if (cause.isEmpty()) {
            failing_ = false;
            return;
        }
        // Said once, and only of work that could be lost: it must not come back after every slide.
        QMetaObject::invokeMethod(this, [this, cause, tell = atStake && !std::exchange(failing_, true)] {
            retry_.start(retryMilliseconds);
            if (tell)
                workspace_.warn(i18n("Some of your work is not being autosaved. %1", cause));
        });
    });
}

QString Autosave::store(Snapshot snapshot) {
    if (!snapshot.writable)
        return i18n("The folder %1 can’t be written to.",
                    QDir::toNativeSeparators(QFileInfo(shelf_.placeFile()).path()));
    QStringList causes;
    // One part that fails doesn't cost the others.
    const auto keep = [&](const std::function<void()>& part) {
        QString cause = failureOf(part);
        if (!cause.isEmpty() && shelf_.reserve().giveUp())
            cause = failureOf(part);
        if (!cause.isEmpty())
            causes << cause;
    };
    if (snapshot.lecture != Lecture{})
        keep([&] { storeLecture(snapshot); });
    QJsonObject& place = snapshot.place;
    if (!causes.isEmpty())
        place.remove("position"); // It counts slides that the shelf doesn't have.
    if (snapshot.lecture != Lecture{} && !edition_.isEmpty())
        place["edition"] = edition_;
    keep([&] { place.insert("scene", scenes_.put(snapshot.scene)); });
    if (snapshot.draft)
        keep([&] { place.insert("draft", scenes_.put(*snapshot.draft)); });
    if (snapshot.lectureLeftAt && place.contains("position"))
        keep([&] {
            place.insert("leftScene", scenes_.put(snapshot.lectureLeftAt->scene));
            place.insert("leftPosition", *snapshot.lectureLeftAt->position);
        });
    QJsonObject left;
    for (const QString& name : snapshot.left.keys())
        keep([&] { left.insert(name, scenes_.put(snapshot.left.value(name))); });
    place["left"] = left;
    keep([&] {
        if (placed_ != place)
            saveFile(shelf_.placeFile(), QJsonDocument(place).toJson());
        placed_ = place;
        scenes_.sweep();
    });
    // Not before the place names the file that it was saved to.
    if (snapshot.lecture == Lecture{}) {
        QFile::remove(shelf_.lectureFile());
        shelved_.reset();
    }
    // A lecture that is edited is shelved whole, and each new copy is written before the last one goes.
    const qint64 lectureBytes =
        std::max(QFileInfo(shelf_.lectureFile()).size(), QFileInfo(place["lecture"].toString()).size());
    shelf_.reserve().hold(leastReserveBytes + 2 * lectureBytes);
    return causes.value(0);
}

void Autosave::storeLecture(const Snapshot& snapshot) {
    if (shelved_ == snapshot.lecture)
        return;
    const QString edition = QUuid::createUuid().toString();
    Lecture lecture = snapshot.lecture;
    QJsonObject origin = lecture.otherFields.value(shelvedOriginField).toObject();
    origin["edition"] = edition;
    origin["position"] = snapshot.place["position"];
    lecture.otherFields[shelvedOriginField] = origin;
    writeLecture(lecture, shelf_.lectureFile());
    shelved_ = snapshot.lecture;
    edition_ = edition;
}

} // namespace attnlab
