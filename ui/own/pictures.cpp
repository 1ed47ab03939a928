#include "ui/own/pictures.h"

#include "core/io/files.h"
#include "ui/library/library.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QBuffer>
#include <QDateTime>
#include <QHash>
#include <QImageReader>
#include <QRegularExpression>
#include <QUrl>

namespace attnlab::own {
namespace {

constexpr QSize largestKept(2560, 2560);
constexpr int smallEnoughBytes = 1 << 20;

QString shortName(const QString& address) {
    return address.size() > 200 ? address.left(30) + "…" : address;
}

Picture decoded(QByteArray bytes, const QString& name) {
    QBuffer file(&bytes);
    QImageReader reader(&file);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (qint64{size.width()} * size.height() > maxPicturePixels)
        throw Error("The picture %1 has more than %2 million pixels.", name, maxPicturePixels / 1'000'000);
    const bool drawing = reader.format().startsWith("svg");
    if (!size.isEmpty() && (drawing || size != size.boundedTo(largestKept)))
        reader.setScaledSize(size.scaled(largestKept, Qt::KeepAspectRatio).expandedTo({1, 1}));
    const QImage image = reader.read();
    if (image.isNull())
        throw Error("%1 is not a picture that can be read. Use PNG, JPEG, GIF or SVG.", name);
    return {image, drawing && !size.isEmpty() ? size : image.size()};
}

QString stored(const QByteArray& bytes, const QString& name) {
    const Picture picture = decoded(bytes, name);
    const bool wasScaledDown = std::max(picture.size.width(), picture.size.height()) == largestKept.width();
    QBuffer smaller;
    if (bytes.size() > smallEnoughBytes && wasScaledDown)
        picture.image.save(&smaller, bytes.startsWith("\xFF\xD8") ? "JPEG" : "PNG", 88);
    const bool gains = !smaller.data().isEmpty() && smaller.data().size() < bytes.size();
    return QString::fromLatin1((gains ? smaller.data() : bytes).toBase64());
}

/// In units, which are CSS pixels; 0 if it is none.
double lengthOf(const QString& written, double whole) {
    static const QRegularExpression length(R"(^(\d{1,5}(?:\.\d+)?)(px|%|cm|mm|in|pt|em|)$)");
    static const QHash<QString, double> units{
        {"cm", 37.8}, {"mm", 3.78}, {"in", 96}, {"pt", 1.333}, {"em", 29}};
    const QRegularExpressionMatch match = length.match(written);
    return match.captured(1).toDouble() *
           (match.captured(2) == "%" ? whole / 100 : units.value(match.captured(2), 1));
}

} // namespace

QString picturePath(const QString& address, const QDir& folder) {
    static const QRegularExpression remote(R"(^([A-Za-z][\w+.-]+:)?//)");
    if (address.startsWith("data:"))
        return {};
    const QString path = address.startsWith("file:") ? QUrl(address).toLocalFile() : address;
    if (path.contains(remote))
        throw Error(
            "The picture %1 is on the web, and nothing is fetched. Save it beside the lecture, and give "
            "its file’s name.",
            shortName(address));
    // An address may have %20 for a space, and so may a file's name.
    const QString asWritten = folder.absoluteFilePath(path);
    const QString unescaped = folder.absoluteFilePath(QUrl::fromPercentEncoding(path.toUtf8()));
    return QDir::cleanPath(!QFileInfo::exists(asWritten) && QFileInfo::exists(unescaped) ? unescaped
                                                                                         : asWritten);
}

QString storedPicture(const QString& address, const QDir& folder) {
    const QString path = picturePath(address, folder);
    if (path.isEmpty())
        return stored(QByteArray::fromBase64(address.section(',', 1).toLatin1()), shortName(address));
    const QFileInfo file(path);
    if (!file.isFile())
        throw Error("There is no picture %1.", QDir::toNativeSeparators(path));
    return remembered(keyOf(path, file.size(), file.metadataChangeTime(), file.lastModified()), [&] {
        return stored(QByteArray::fromStdString(readFile(toPath(path), maxPictureBytes)), address);
    });
}

Picture pictureNamed(const QString& address, const QJsonObject& stored) {
    if (address.startsWith("attnlab:"))
        throw Error("A live figure is a slide of its own here. Show it, then click “Add slide”.");
    const QString data = stored[address].toString();
    if (data.isEmpty()) {
        picturePath(address, {}); // It refuses one on the web, with the reason.
        throw Error("There is no picture %1.", shortName(address));
    }
    return remembered(
        keyOf(data), [&] { return decoded(QByteArray::fromBase64(data.toLatin1()), shortName(address)); },
        [&](const Picture& picture) {
            return Cost{static_cast<std::size_t>(picture.image.sizeInBytes()) + data.size() * sizeof(QChar)};
        });
}

Placement::Placement(const QString& written) {
    const QStringList words = written.split(' ', Qt::SkipEmptyParts);
    background = words.contains("bg");
    for (const QString& word : words) {
        const QString name = word.section(':', 0, 0), value = word.section(':', 1);
        if (name == "w" || name == "width") {
            width = value;
        } else if (name == "h" || name == "height") {
            height = value;
        } else if (name == "left" || name == "right") {
            side = name == "left" ? Qt::AlignLeft : Qt::AlignRight;
            share = value.endsWith('%') ? std::clamp(lengthOf(value, 1), 0.1, 0.8) : 0.5;
        }
        whole = whole || name == "fit" || name == "contain" || name == "auto" || name.endsWith('%');
    }
    whole = whole || !width.isEmpty() || !height.isEmpty();
}

QSizeF Placement::sizeOf(const Picture& picture, double room) const {
    const double across = lengthOf(width, room), down = lengthOf(height, room * 9 / 16);
    if (across > 0 && down > 0)
        return {across, down};
    return picture.size * (across > 0 ? across / picture.size.width()
                           : down > 0 ? down / picture.size.height()
                                      : 1);
}

} // namespace attnlab::own
