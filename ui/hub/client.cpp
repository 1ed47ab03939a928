#include "ui/hub/client.h"

#include "ui/scene/i18n.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QTimer>

namespace attnlab {
namespace {

bool haveSameOrigin(const QUrl& a, const QUrl& b) {
    const int usualPort = a.scheme() == "https" ? 443 : 80;
    return a.scheme() == b.scheme() && a.host() == b.host() && a.port(usualPort) == b.port(usualPort);
}

HubClient::Response responseSoFar(const QNetworkReply& reply) {
    HubClient::Response response{.status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(),
                                 .fault = reply.error() == QNetworkReply::NoError ? QString()
                                                                                  : reply.errorString(),
                                 .host = reply.url().host()};
    for (const auto& [name, value] : reply.rawHeaderPairs())
        response.headers[name.toLower()] = value;
    return response;
}

} // namespace

HubClient::Response HubClient::head(const QString& path) {
    return follow(path, 0, nullptr);
}

HubClient::Response HubClient::get(const QString& path, qint64 from, const Sink& sink) {
    return follow(path, from, sink);
}

HubClient::Response HubClient::follow(const QString& path, qint64 from, const Sink& sink) {
    constexpr int mostRedirects = 10;
    QUrl url = settings_.endpoint;
    url.setPath(url.path() + '/' + path);
    QString previousScheme;
    QByteArray commit;
    for (int redirects = 0; redirects <= mostRedirects; ++redirects) {
        if (url.scheme() != "https" && (url.scheme() != "http" || previousScheme == "https"))
            throw Error("Refusing to download from %1: use an https address.",
                        url.toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery));
        const QNetworkRequest request = requestFor(url, from);
        const std::unique_ptr<QNetworkReply> reply(sink ? network_.get(request) : network_.head(request));
        Response response = await(*reply, sink);
        commit = response.headers["x-repo-commit"] = response.headers.value("x-repo-commit", commit);
        if (response.status / 100 != 3 || !response.headers.contains("location"))
            return response;
        // The hub describes a large file itself as it points to the store that holds it.
        if (!sink && response.headers.contains("x-linked-size") &&
            response.headers.contains("x-linked-etag")) {
            response.status = 200;
            return response;
        }
        previousScheme = url.scheme();
        url = url.resolved(QUrl::fromEncoded(response.headers["location"]));
    }
    throw Error("%1 keeps redirecting the request.", url.host());
}

QNetworkRequest HubClient::requestFor(const QUrl& url, qint64 from) const {
    QNetworkRequest request(url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    // One file at a time gains nothing from HTTP/2, and Qt's ignores the limit on its read buffer.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setRawHeader("User-Agent", "attnlab");
    request.setRawHeader("Accept-Encoding", "identity"); // Sizes and ranges must be those of the file itself.
    if (from > 0)
        request.setRawHeader("Range", "bytes=" + QByteArray::number(from) + '-');
    if (!settings_.token.isEmpty() && haveSameOrigin(url, settings_.endpoint))
        request.setRawHeader("Authorization", "Bearer " + settings_.token);
    return request;
}

HubClient::Response HubClient::await(QNetworkReply& reply, const Sink& sink) const {
    constexpr int pollMilliseconds = 50;
    reply.setReadBufferSize(8 << 20);
    // The loop only wakes this function, so that no exception passes through Qt.
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    poll.start(pollMilliseconds);
    const std::chrono::seconds patience(settings_.timeoutSeconds);
    for (QDeadlineTimer silence(patience);; loop.exec()) {
        if (stop_ && stop_())
            throw Cancelled();
        Response response = responseSoFar(reply);
        if (const QByteArray bytes = reply.readAll();
            sink && response.status / 100 == 2 && !bytes.isEmpty()) {
            sink(response, bytes);
            silence.setRemainingTime(patience);
        }
        if (silence.hasExpired() && !reply.isFinished())
            response.fault = i18n("no answer for %1 seconds", settings_.timeoutSeconds);
        if (reply.isFinished() || !response.fault.isEmpty())
            return response;
    }
}

} // namespace attnlab
