#include "ui/window/lecture/shelf.h"

#include "ui/course/catalogue.h"
#include "ui/library/scene_files.h"
#include "ui/words/resources.h"

#include <QDir>
#include <QStandardPaths>

namespace attnlab {
namespace {

// Qt can't tell whether a lock's owner on another machine is alive, so an owner keeps touching its lock.
// Qt never takes one that the file system still knows to be held, however old.
constexpr int heartbeatMilliseconds = 5'000;
constexpr int staleLockMilliseconds = 30'000;
/// A larger place file is not read until the window is up.
constexpr qint64 quickPlaceBytes = 16 << 20;

} // namespace

Shelf::Shelf() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    QDir().mkpath(folder.path());
    bool taken = false;
    for (const char* pattern : {"autosave-*.attnlab", "autosave-*.json"})
        for (const QFileInfo& file : folder.entryInfoList({pattern}, QDir::Files, QDir::Time))
            taken = taken || take(folder.filePath(file.completeBaseName()));
    for (int number = 0; !taken; ++number)
        taken = take(folder.filePath("autosave-" + asText(number)));
    QObject::connect(&heartbeat_, &QTimer::timeout, &heartbeat_, [this] {
        std::error_code ignored;
        if (lock_)
            std::filesystem::last_write_time(toPath(lock_->fileName()),
                                             std::filesystem::file_time_type::clock::now(), ignored);
    });
    heartbeat_.start(heartbeatMilliseconds);
    if (QFile file(placeFile()); file.size() <= quickPlaceBytes && file.open(QIODevice::ReadOnly))
        place_ = parseJson(file.readAll()).object();
}

bool Shelf::take(const QString& stem) {
    stem_ = stem;
    return lock() != QLockFile::LockFailedError;
}

QLockFile::LockError Shelf::lock() const {
    auto file = std::make_unique<QLockFile>(stem_ + ".lock");
    file->setStaleLockTime(staleLockMilliseconds);
    // On a full disk, even a lock needs room.
    if (!file->tryLock() &&
        !(file->error() == QLockFile::UnknownError && reserve().giveUp() && file->tryLock()))
        return file->error();
    lock_ = std::move(file);
    // What a kill has left of a write.
    const QFileInfo stem(stem_);
    for (const QString& name :
         stem.dir().entryList({stem.fileName() + ".json.*", stem.fileName() + ".attnlab.*"}, QDir::Files))
        stem.dir().remove(name);
    return QLockFile::NoError;
}

std::optional<Scene> Shelf::scene() const {
    if (place_["scene"].toObject().contains("import"))
        return std::nullopt;
    try {
        const Scene scene = sceneFromJson(place_["scene"].toObject());
        stepNamed(scene.step);
        return scene;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

std::optional<Language> Shelf::language() const {
    if (!place_["chinese"].isBool())
        return std::nullopt;
    return place_["chinese"].toBool() ? Language::Chinese : Language::English;
}

} // namespace attnlab
