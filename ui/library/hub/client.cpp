#include "ui/library/hub/client.h"

#include "ui/library/hub/proxy.h"
#include "ui/library/hub/replies.h"
#include "ui/words/i18n.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QFile>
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

HubClient::HubClient(HubSettings settings, StopRequested stop)
    : settings_(std::move(settings)), stop_(std::move(stop)) {
    constexpr qint64 longestToken = 16 << 10;
    if (QFile file(settings_.tokenFile);
        settings_.token.isEmpty() && file.exists() && file.open(QIODevice::ReadOnly))
        settings_.token = file.read(longestToken);
    settings_.token = settings_.token.replace('\r', "").replace('\n', "").trimmed();
}

HubClient::Response HubClient::head(const QString& path) {
    return persist(path, 0, nullptr);
}

HubClient::Response HubClient::get(const QString& path, qint64 from, const Sink& sink) {
    return persist(path, from, sink);
}

HubClient::Response HubClient::persist(const QString& path, qint64 from, const Sink& sink) {
    constexpr int mostRetries = 5;
    constexpr qint64 longestBackOff = 8;
    constexpr qint64 longestWait = 600;
    for (int retries = 0;; ++retries) {
        Response response = follow(path, from, sink);
        const bool busy = response.status == 408 || response.status == 429 || response.status / 100 == 5;
        const qint64 seconds = askedWait(response.status, response.headers)
                                   .value_or(std::min(qint64{1} << retries, longestBackOff));
        if (!busy || retries == mostRetries || seconds > longestWait)
            return response;
        if (settings_.waiting)
            settings_.waiting(i18n("%1 answered HTTP %2. Trying again in %3 s (%4 of %5).", response.host,
                                   response.status, seconds, retries + 1, mostRetries));
        pause(std::chrono::seconds(seconds));
    }
}

void HubClient::pause(std::chrono::seconds time) const {
    constexpr std::chrono::milliseconds slice(50);
    for (std::chrono::milliseconds left = time; left.count() > 0; left -= slice) {
        if (stop_ && stop_())
            throw Cancelled();
        settings_.sleep(slice);
    }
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
        network_.setProxy(proxyFor(url, settings_.proxies));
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

QNetworkRequest HubClient::requestFor(const QUrl& url, qint64 from) {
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
    if (url.scheme() == "https" && !settings_.certificateFile.isEmpty()) {
        if (QFile file(settings_.certificateFile); authorities_.isEmpty() && file.open(QIODevice::ReadOnly))
            authorities_ = QSslCertificate::fromDevice(&file);
        if (authorities_.isEmpty())
            throw Error("No certificate could be read from %1, which SSL_CERT_FILE names.",
                        settings_.certificateFile);
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates(authorities_);
        request.setSslConfiguration(tls);
    }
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
