#pragma once

#include <QCryptographicHash>
#include <QMap>
#include <QSslConfiguration>
#include <QSslSocket>
#include <QTcpServer>
#include <QUrl>

#include <optional>

/// Serves files as the Hugging Face hub does, on this thread, whenever an event loop runs.
class LoopbackHub {
public:
    struct Request {
        QByteArray method;
        QByteArray path;
        QMap<QByteArray, QByteArray> headers;
    };

    static constexpr const char* commit = "0123456789abcdef0123456789abcdef01234567";

    QMap<QByteArray, QByteArray> files; ///< Of the model "owner/model".
    QList<Request> requests;
    QByteArray store;           ///< Where requests for weights are redirected, if anywhere.
    int status = 0;             ///< The answer to everything, if set.
    qsizetype mostBytes = -1;   ///< Of a file of weights, before the connection drops.
    qsizetype claimedBytes = 0; ///< Of a file of weights, in place of its size.
    bool honoursRanges = true;
    bool corrupts = false;
    QByteArray errorHeaders; ///< Sent with `status` and with `failures`.
    QList<int> failures;     ///< The answers to the next requests whose method is `failingMethod`.
    QByteArray failingMethod = "HEAD";

    LoopbackHub() {
        server_.listen(QHostAddress::LocalHost);
        QObject::connect(&server_, &QTcpServer::newConnection, [this] {
            while (QTcpSocket* socket = server_.nextPendingConnection())
                QObject::connect(socket, &QTcpSocket::readyRead, [this, socket] { serve(*socket); });
        });
    }

    void useTls(const QSslConfiguration& tls) { server_.tls = tls; }

    QByteArray address() const {
        return QByteArray(server_.tls ? "https" : "http") +
               "://127.0.0.1:" + QByteArray::number(server_.serverPort());
    }

    static QByteArray hashOf(const QByteArray& content) {
        return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
    }

private:
    struct Server : QTcpServer {
        std::optional<QSslConfiguration> tls;

        void incomingConnection(qintptr descriptor) override {
            auto* socket = new QSslSocket(this);
            socket->setSocketDescriptor(descriptor);
            if (tls) {
                socket->setSslConfiguration(*tls);
                socket->startServerEncryption();
            }
            addPendingConnection(socket);
        }
    };

    void serve(QTcpSocket& socket) {
        if (!socket.peek(socket.bytesAvailable()).contains("\r\n\r\n"))
            return;
        const QList<QByteArray> start = socket.readLine().split(' ');
        Request request{start[0], start[1], {}};
        for (const QByteArray& line : socket.readAll().split('\n'))
            request.headers[line.left(line.indexOf(':')).toLower()] =
                line.mid(line.indexOf(':') + 1).trimmed();
        requests.append(request);
        socket.write(answer(request));
        socket.disconnectFromHost();
    }

    static QByteArray head(int code, qsizetype length, const QByteArray& more = {}) {
        return "HTTP/1.1 " + QByteArray::number(code) +
               " -\r\nConnection: close\r\nX-Repo-Commit: " + commit +
               "\r\nContent-Length: " + QByteArray::number(length) + "\r\n" + more + "\r\n";
    }

    QByteArray answer(const Request& request) {
        const QByteArray name = request.path.split('/').last();
        if (!failures.isEmpty() && request.method == failingMethod)
            return head(failures.takeFirst(), 0, errorHeaders);
        if (status != 0)
            return head(status, 0, errorHeaders);
        // A proxy is given the whole address.
        if (!QUrl::fromEncoded(request.path).path().startsWith("/owner/model/resolve/"))
            return head(404, 0, "X-Error-Code: RepoNotFound\r\n");
        if (!files.contains(name))
            return head(404, 0, "X-Error-Code: EntryNotFound\r\n");
        QByteArray content = files[name];
        const QByteArray size = QByteArray::number(content.size());
        const QByteArray tag = "ETag: \"" + hashOf(content) + "\"\r\n";
        const bool weights = name.endsWith(".safetensors");
        if (weights && !store.isEmpty())
            return head(302, 0,
                        "Location: " + store + request.path + "\r\nX-Linked-Size: " + size + "\r\nX-Linked-" +
                            tag);
        if (request.method == "HEAD")
            return head(200, weights && claimedBytes > 0 ? claimedBytes : content.size(), tag);
        if (weights && corrupts)
            content[0] = '?';
        const qsizetype from = honoursRanges ? request.headers["range"].mid(6).split('-')[0].toLongLong() : 0;
        const QByteArray range = "Content-Range: bytes " + QByteArray::number(from) + '-' +
                                 QByteArray::number(content.size() - 1) + '/' + size + "\r\n";
        return head(from > 0 ? 206 : 200, content.size() - from, from > 0 ? range : "") +
               content.mid(from, weights ? mostBytes : -1);
    }

    Server server_;
};
