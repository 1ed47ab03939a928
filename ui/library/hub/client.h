#pragma once

#include "core/model/model.h"
#include "ui/library/hub/settings.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSslConfiguration>

namespace attnlab {

/// Blocking HTTP for one thread. It follows redirects itself, so that the token goes to the endpoint alone.
class HubClient {
public:
    struct Response {
        int status = 0;                        ///< 0 if none arrived.
        QHash<QByteArray, QByteArray> headers; ///< By lower-case name.
        QString fault;                         ///< Why the transfer broke off, if it did.
        QString host;
    };

    /// Takes a successful response's body piece by piece. It may throw.
    using Sink = std::function<void(const Response&, const QByteArray&)>;

    HubClient(HubSettings settings, StopRequested stop);

    const HubSettings& settings() const { return settings_; }

    /// `path` is below the endpoint. Both wait for a busy server, and throw Cancelled when asked to stop.
    Response head(const QString& path);
    Response get(const QString& path, qint64 from, const Sink& sink);

private:
    Response persist(const QString& path, qint64 from, const Sink& sink);
    void pause(std::chrono::seconds time) const;
    Response follow(const QString& path, qint64 from, const Sink& sink);
    QNetworkRequest requestFor(const QUrl& url, qint64 from);
    Response await(QNetworkReply& reply, const Sink& sink) const;

    HubSettings settings_;
    StopRequested stop_;
    QNetworkAccessManager network_;
    QList<QSslCertificate> authorities_; ///< Read for the first https address.
};

} // namespace attnlab
