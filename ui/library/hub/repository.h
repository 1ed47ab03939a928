#pragma once

#include "ui/library/hub/client.h"
#include "ui/library/hub/download.h"

namespace attnlab {

/// One model on the hub, and its place in the cache.
class HubRepository {
public:
    /// With no commit, the first file found settles it as the head of the main branch.
    HubRepository(QString name, QString commit, const HubSettings& settings, StopRequested stop);

    const QString& commit() const { return commit_; }
    const QString& folder() const { return folder_; }
    QString snapshotFolder() const { return folder_ + "/snapshots/" + commit_; }
    QString blobPath(const HubFile& file) const { return folder_ + "/blobs/" + file.blob; }
    QString partialPath(const HubFile& file) const { return blobPath(file) + ".incomplete"; }
    bool inSnapshot(const HubFile& file) const;
    qint64 cachedBytes(const HubFile& file) const;

    /// Empty if the model has no such file.
    std::optional<HubFile> find(const QString& file);
    /// The files that find() has not found.
    const QStringList& absent() const { return absent_; }
    /// The hub has said of a file that only the file is missing.
    bool isKnownToExist() const { return knownToExist_; }
    [[noreturn]] void refuseAsUnknown() const;
    QByteArray readSmall(const HubFile& file);
    /// Returns why the transfer broke off, if it did.
    QString fetch(const HubFile& file, qint64 from, const HubClient::Sink& sink);

private:
    QString pathOf(const QString& file) const;
    void requireSuccess(const HubClient::Response& response) const;

    QString name_;
    QString commit_;
    QString folder_;
    HubClient client_;
    QStringList absent_;
    bool knownToExist_ = false;
};

} // namespace attnlab
