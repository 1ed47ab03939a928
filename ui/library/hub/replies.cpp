#include "ui/library/hub/replies.h"

#include "ui/library/hub/cache.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace attnlab {

std::optional<qint64> askedWait(int status, const ReplyHeaders& headers) {
    static const QRegularExpression usedUp(R"(;\s*r\s*=\s*0\s*;\s*t\s*=\s*(\d+))");
    const auto limit = usedUp.match(QString::fromLatin1(headers["ratelimit"]));
    bool given = false;
    const qint64 seconds = status == 429 && limit.hasMatch() ? limit.captured(1).toUInt(&given)
                                                             : headers["retry-after"].toUInt(&given);
    // One more, since the server rounds down.
    return given ? std::optional(seconds + 1) : std::nullopt;
}

std::optional<HubFile> describedFile(const QString& name, const QString& commit,
                                     const ReplyHeaders& headers) {
    const auto header = [&](const char* linked, const char* otherwise) {
        return headers.value(linked, headers.value(otherwise));
    };
    constexpr qint64 largest = qint64{1} << 40;
    bool sized = false;
    const qint64 size = header("x-linked-size", "content-length").toLongLong(&sized);
    if (!sized || size < 0 || size > largest || !isPlainFileName(commit))
        return std::nullopt;
    QString blob = QString::fromLatin1(header("x-linked-etag", "etag")).section('"', 1, 1);
    if (blob.isEmpty())
        blob = QString::fromLatin1(header("x-linked-etag", "etag"));
    // Some mirrors tag files by date, which doesn't tell one file from another.
    if (!isPlainFileName(blob) || blob.size() < 32)
        blob = QCryptographicHash::hash((commit + '/' + name).toUtf8(), QCryptographicHash::Sha1).toHex();
    return HubFile{name, blob, size};
}

} // namespace attnlab
