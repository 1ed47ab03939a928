#include "ui/library/hub/repository.h"

#include "ui/library/hub/cache.h"
#include "ui/library/hub/replies.h"
#include "ui/words/i18n.h"

#include <QFileInfo>

namespace attnlab {

HubRepository::HubRepository(QString name, QString commit, const HubSettings& settings, StopRequested stop)
    : name_(std::move(name)), commit_(std::move(commit)), folder_(repositoryFolder(name_, settings)),
      client_(settings, std::move(stop)) {
    if (!settings.offline)
        return;
    if (const QString part = partlyCached(name_, settings); !part.isEmpty())
        throw Error("%1 HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids downloading.", part);
    throw Error(
        "%1 is not in the cache at %2, and HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids downloading it.",
        name_, settings.cache);
}

bool HubRepository::inSnapshot(const HubFile& file) const {
    const QFileInfo entry(snapshotFolder() + '/' + file.name);
    return entry.exists() && entry.size() == file.size;
}

qint64 HubRepository::cachedBytes(const HubFile& file) const {
    if (inSnapshot(file) || QFileInfo(blobPath(file)).size() == file.size)
        return file.size;
    const qint64 partial = QFileInfo(partialPath(file)).size();
    return partial <= file.size ? partial : 0;
}

std::optional<HubFile> HubRepository::find(const QString& file) {
    const HubClient::Response response = client_.head(pathOf(file));
    // Mirrors may give no code.
    if (const QByteArray code = response.headers["x-error-code"];
        response.status == 404 && (code.isEmpty() || code == "EntryNotFound")) {
        knownToExist_ = knownToExist_ || !code.isEmpty();
        absent_ << file;
        return std::nullopt;
    }
    requireSuccess(response);
    if (commit_.isEmpty())
        commit_ = QString::fromLatin1(response.headers["x-repo-commit"]);
    std::optional<HubFile> described = describedFile(file, commit_, response.headers);
    if (!described)
        throw Error("%1 does not answer as a Hugging Face server does. Check HF_ENDPOINT and the network's "
                    "sign-in page.",
                    response.host);
    return described;
}

void HubRepository::refuseAsUnknown() const {
    throw Error("There is no model named %1 at %2. “attnlab models” lists those on this computer.", name_,
                client_.settings().endpoint.host());
}

QByteArray HubRepository::readSmall(const HubFile& file) {
    constexpr qint64 most = 16 << 20;
    QByteArray content;
    const QString fault = fetch(file, 0, [&](const HubClient::Response&, const QByteArray& bytes) {
        if ((content += bytes).size() > most)
            throw Error("%1 is larger than the limit of %2 MB.", file.name, most >> 20);
    });
    if (!fault.isEmpty())
        throw Error("The download of %1 broke off (%2). Try again: it goes on from where it stopped.",
                    file.name, fault);
    return content;
}

QString HubRepository::fetch(const HubFile& file, qint64 from, const HubClient::Sink& sink) {
    const HubClient::Response response = client_.get(pathOf(file.name), from, sink);
    requireSuccess(response);
    return response.fault;
}

QString HubRepository::pathOf(const QString& file) const {
    return name_ + "/resolve/" + (commit_.isEmpty() ? "main" : commit_) + '/' + file;
}

void HubRepository::requireSuccess(const HubClient::Response& response) const {
    if (response.status / 100 == 2)
        return;
    if (const QString part = partlyCached(name_, client_.settings()); response.status == 0 && !part.isEmpty())
        throw Error("%1 %2 can't be reached (%3).", part, response.host, response.fault);
    if (response.status == 0)
        throw Error("%1 is not a bundled model, a folder or in the cache, and %2 can't be reached (%3). "
                    "HF_ENDPOINT can name a mirror.",
                    name_, response.host, response.fault);
    const QByteArray code = response.headers["x-error-code"];
    const bool hasToken = !client_.settings().token.isEmpty();
    const QString page = client_.settings().endpoint.toDisplayString(QUrl::RemoveUserInfo) + '/' + name_;
    if (code == "GatedRepo" && hasToken)
        throw Error(
            "%1 is gated, and your token has no access to it yet. Accept its licence at %2, and check that "
            "the token may read gated models.",
            name_, page);
    if (code == "GatedRepo")
        throw Error(
            "%1 is gated. Accept its licence at %2, then log in with “hf auth login” or set HF_TOKEN.", name_,
            page);
    if (code == "RevisionNotFound")
        throw Error("%1 has no main branch at %2, or it has just been rewritten.", name_, response.host);
    if (code == "RepoNotFound" && response.status == 404)
        refuseAsUnknown();
    if (response.status == 407)
        throw Error("The proxy asks for a name and a password. Give them as "
                    "HTTPS_PROXY=http://name:password@host:port.");
    const bool refused = response.status == 401 || response.status == 403;
    if (refused && hasToken)
        throw Error(
            "There is no model named %1, or %2 refuses your token (HTTP %3). Check HF_TOKEN, or log in "
            "again with “hf auth login”.",
            name_, response.host, response.status);
    if (refused)
        throw Error("There is no model named %1, or %2 refuses access to it (HTTP %3). A private or gated "
                    "model needs HF_TOKEN.",
                    name_, response.host, response.status);
    throw Error("%1 answered HTTP %2 when asked for %3. Try again later.", response.host, response.status,
                name_);
}

} // namespace attnlab
