#include "ui/scene/picture_file.h"

#include "core/io/files.h"
#include "ui/scene/fields.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

namespace attnlab {
namespace {

constexpr qint64 mostPictureMegapixels = 64;
/// Well above what is ever saved, and low enough that a lecture of many slides can't fill the memory.
constexpr qint64 mostSavedMegapixels = 5;
constexpr std::size_t mostPictureBytes = std::size_t{256} << 20;

/// Null for any other: Qt has readers for more, which need never see a user's file.
const char* pictureFormatOf(const QByteArray& bytes) {
    return bytes.startsWith("\x89PNG") ? "png" : bytes.startsWith("\xFF\xD8\xFF") ? "jpeg" : nullptr;
}

/// Qt takes a JPEG that is cut off for whole, and paints the rest grey.
bool hasJpegEnd(const QByteArray& bytes) {
    const auto byte = [&](qsizetype at) { return static_cast<uchar>(bytes[at]); };
    constexpr uchar startOfScan = 0xDA;
    // The segments before the scan are stepped over, since one may hold a thumbnail with an end of its own.
    qsizetype at = 2;
    while (at + 3 < bytes.size() && !(byte(at) == 0xFF && byte(at + 1) == startOfScan))
        at += byte(at) != 0xFF || byte(at + 1) == 0xFF ? 1 : 2 + byte(at + 2) * 256 + byte(at + 3);
    return bytes.indexOf("\xFF\xD9", at) >= 0;
}

void requirePixelsWithin(QSize size, qint64 megapixels) {
    if (qint64{size.width()} * size.height() > megapixels * 1'000'000)
        throw Error("The picture has %1 × %2 pixels; the limit is %3 megapixels. Make it smaller first.",
                    size.width(), size.height(), megapixels);
}

Picture decodedPicture(QByteArray bytes, const QString& name, qint64 megapixels) {
    const char* format = pictureFormatOf(bytes);
    if (format == nullptr)
        throw Error("%1 is neither a PNG nor a JPEG.", name);
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, format);
    reader.setAutoTransform(true);
    requirePixelsWithin(reader.size(), megapixels);
    QImageReader::setAllocationLimit(8 * mostPictureMegapixels); // In MiB, for 16 bits a channel.
    const QImage image = reader.format() == "jpeg" && !hasJpegEnd(bytes) ? QImage() : reader.read();
    if (image.isNull())
        throw Error("%1 is damaged or cut off, so its pixels can’t be read.", name);
    return pictureOf(image);
}

/// Rounded as PIL's alpha_composite does it.
std::uint8_t overWhite(int level, int alpha) {
    const int sum = (level * alpha + 255 * (255 - alpha) + 128) << 7;
    return static_cast<std::uint8_t>(((sum >> 8) + sum) >> 15);
}

} // namespace

bool isPictureFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).isFile() &&
           (QStringList{"png", "jpg", "jpeg", "gif", "bmp", "webp", "heic", "tif", "tiff"}.contains(
                QFileInfo(path).suffix().toLower()) ||
            (file.open(QIODevice::ReadOnly) && pictureFormatOf(file.read(4)) != nullptr));
}

Picture readPicture(const QString& path) {
    return decodedPicture(QByteArray::fromStdString(readFile(toPath(path), mostPictureBytes)),
                          QFileInfo(path).fileName(), mostPictureMegapixels);
}

Picture pictureOf(const QImage& image) {
    if (image.isNull())
        throw Error("The picture is empty.");
    requirePixelsWithin(image.size(), mostPictureMegapixels);
    const bool clear = image.hasAlphaChannel();
    const QImage plain = image.convertToFormat(clear ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    if (plain.isNull())
        throw std::bad_alloc();
    const std::size_t line = std::size_t{3} * plain.width();
    auto rgb = std::make_shared<std::vector<std::uint8_t>>(line * plain.height());
    for (int y = 0; y < plain.height(); ++y) {
        const uchar* from = plain.constScanLine(y);
        std::uint8_t* to = rgb->data() + y * line;
        if (!clear)
            std::copy_n(from, line, to);
        for (std::size_t at = 0; clear && at < line; ++at)
            to[at] = overWhite(from[at / 3 * 4 + at % 3], from[at / 3 * 4 + 3]);
    }
    return {plain.width(), plain.height(), std::move(rgb)};
}

Picture pictureFromJson(const QJsonObject& json) {
    if (json.contains("dataId"))
        throw Error("This slide’s picture is missing from the lecture’s “importData”.");
    const Fields fields(json, "picture", {"data", "prepared"});
    Picture picture = decodedPicture(QByteArray::fromBase64(fields.text("data", {}).toLatin1()),
                                     i18n("The saved picture"), mostSavedMegapixels);
    picture.prepared = fields.flag("prepared");
    return picture;
}

QImage imageOf(const Picture& picture) {
    return QImage(picture.rgb->data(), picture.width, picture.height, qsizetype{3} * picture.width,
                  QImage::Format_RGB888)
        .convertToFormat(QImage::Format_RGB32);
}

QJsonObject pictureJson(const Picture& picture) {
    QBuffer png;
    imageOf(picture).save(&png, "png");
    return {{"data", QString::fromLatin1(png.data().toBase64())}, {"prepared", picture.prepared}};
}

} // namespace attnlab
