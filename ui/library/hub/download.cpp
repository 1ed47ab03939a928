#include "ui/library/hub/download.h"

#include "ui/library/hub/repository.h"
#include "ui/library/hub/snapshot.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLockFile>
#include <QStorageInfo>

namespace attnlab {
namespace {

[[noreturn]] void refuseCacheFile(const QFile& file) {
    throw Error("%1 could not be written: %2", file.fileName(), file.errorString());
}

void makeCacheFolder(const QString& path) {
    if (!QDir().mkpath(path))
        throw Error("The folder %1 could not be made. HF_HOME can name another place for models.", path);
}

/// Keeps other downloads out of a model's folder. Whether a process on another machine is alive can't be
/// asked, so the owner keeps the lock's date fresh, and a lock that has gone stale is taken over.
class DownloadLock {
public:
    DownloadLock(const QString& folder, const QString& name) : lock_(folder + "/attnlab.lock") {
        lock_.setStaleLockTime(std::chrono::minutes(1));
        if (lock_.tryLock() || lock_.error() != QLockFile::LockFailedError)
            return;
        QString machine;
        lock_.getLockInfo(nullptr, &machine, nullptr);
        throw Error(
            "%1 is being downloaded already, by another window or command on “%2”. If that has stopped, try "
            "again in a minute, or delete %3.",
            name, machine, lock_.fileName());
    }

    void keepFresh() const {
        std::error_code ignored;
        const std::filesystem::path path = toPath(lock_.fileName());
        const auto now = std::filesystem::file_time_type::clock::now();
        if (std::filesystem::last_write_time(path, ignored) < now - std::chrono::seconds(5))
            std::filesystem::last_write_time(path, now, ignored);
    }

private:
    QLockFile lock_;
};

/// A file that is still arriving, with the hash of what it holds.
class PartialBlob {
public:
    PartialBlob(const QString& path, const HubFile& expected, const StopRequested& stop)
        : file_(path), expected_(expected) {
        if (!file_.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
            refuseCacheFile(file_);
        if (file_.size() > expected.size)
            restart();
        for (QByteArray block; !(block = file_.read(1 << 20)).isEmpty(); hash_.addData(block))
            if (stop && stop())
                throw Cancelled();
    }

    qint64 size() const { return file_.pos(); }

    void restart() {
        if (!file_.resize(0) || !file_.seek(0))
            refuseCacheFile(file_);
        hash_.reset();
    }

    void append(const QByteArray& bytes) {
        if (size() + bytes.size() > expected_.size)
            discard();
        if (file_.write(bytes) != bytes.size())
            refuseCacheFile(file_);
        hash_.addData(bytes);
    }

    /// The hub names a large file by its SHA-256.
    void finishAs(const QString& path) {
        const QString hash = hash_.result().toHex();
        if (expected_.blob.size() == hash.size() && expected_.blob != hash)
            discard();
        QFile::remove(path);
        if (!file_.rename(path))
            refuseCacheFile(file_);
    }

    [[noreturn]] void discard() {
        file_.remove();
        throw Error("%1 arrived damaged, and has been deleted. Try again.", expected_.name);
    }

private:
    QFile file_;
    HubFile expected_;
    QCryptographicHash hash_{QCryptographicHash::Sha256};
};

/// One request for the rest of a file. Returns why it broke off, if it did.
QString fetchRest(HubRepository& repository, const HubFile& file, PartialBlob& blob,
                  const DownloadProgress& progress) {
    bool started = false;
    return repository.fetch(file, blob.size(),
                            [&](const HubClient::Response& response, const QByteArray& bytes) {
                                if (!std::exchange(started, true)) {
                                    if (response.status != 206) // The server ignores ranges.
                                        blob.restart();
                                    else if (!response.headers["content-range"].startsWith(
                                                 "bytes " + QByteArray::number(blob.size()) + '-'))
                                        blob.discard();
                                }
                                blob.append(bytes);
                                progress(blob.size());
                            });
}

void fetchBlob(HubRepository& repository, const HubFile& file, const DownloadProgress& progress,
               const StopRequested& stop) {
    PartialBlob blob(repository.partialPath(file), file, stop);
    // A dropped connection is taken up again for as long as each try gets further.
    while (blob.size() < file.size) {
        const qint64 before = blob.size();
        const QString fault = fetchRest(repository, file, blob, progress);
        if (blob.size() <= before)
            throw Error("The download of %1 broke off (%2). Try again: it goes on from where it stopped.",
                        file.name, fault.isEmpty() ? i18n("the file is shorter than announced") : fault);
    }
    blob.finishAs(repository.blobPath(file));
}

/// Where links aren't allowed, as on most Windows accounts, the snapshot holds the file itself.
void linkIntoSnapshot(const HubRepository& repository, const HubFile& file) {
    const QString entry = repository.snapshotFolder() + '/' + file.name;
    QFile::remove(entry);
    std::error_code noLink;
    std::filesystem::create_symlink(toPath("../../blobs/" + file.blob), toPath(entry), noLink);
    if (QFile blob(repository.blobPath(file)); noLink && !blob.rename(entry))
        refuseCacheFile(blob);
}

} // namespace

QString download(const DownloadPlan& plan, const HubSettings& settings, const DownloadProgress& progress,
                 const StopRequested& stop) {
    std::optional<DownloadLock> lock;
    // Every wait and every long read asks whether to stop, many times a second.
    const StopRequested poll = [&] {
        lock->keepFresh();
        return stop && stop();
    };
    HubRepository repository(plan.name, plan.commit, settings, poll);
    for (const QString& folder :
         {repository.folder() + "/blobs", repository.folder() + "/refs", repository.snapshotFolder()})
        makeCacheFolder(folder);
    lock.emplace(repository.folder(), plan.name);
    if (const qint64 room = QStorageInfo(repository.folder()).bytesAvailable();
        room > 0 && room < plan.missingBytes)
        throw Error("%1 needs %2, but only %3 is free at %4.", plan.name, sizeText(plan.missingBytes),
                    sizeText(room), settings.cache);

    Snapshot(repository.folder(), plan.commit).recordAbsent(plan.absent);
    qint64 done = 0;
    for (const HubFile& file : plan.files) {
        if (!repository.inSnapshot(file)) {
            if (const QFileInfo blob(repository.blobPath(file)); !blob.exists() || blob.size() != file.size)
                fetchBlob(
                    repository, file, [&](qint64 bytes) { progress(done + bytes); }, poll);
            linkIntoSnapshot(repository, file);
        }
        progress(done += file.size);
    }
    saveFile(repository.folder() + "/refs/main", plan.commit.toUtf8());
    return repository.snapshotFolder();
}

QString sizeText(qint64 bytes) {
    const double megabytes = static_cast<double>(bytes) / 1e6;
    if (megabytes >= 1000)
        return QString::number(megabytes / 1000, 'f', 2) + " GB";
    return megabytes >= 1 ? QString::number(megabytes, 'f', 0) + " MB"
                          : QString::number((bytes + 999) / 1000) + " kB";
}

} // namespace attnlab
