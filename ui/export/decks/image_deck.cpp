#include "ui/export/decks/writers.h"
#include "ui/export/inputs.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace attnlab {
namespace {

constexpr const char* sealKey = "Attention Lab slide";

/// Kept in each image, so that a later deck knows it. One that was renamed or drawn on is the user's own.
QString sealOf(const QString& name, const QImage& image) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(name.toUtf8());
    hash.addData(
        QByteArray::fromRawData(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes()));
    return hash.result().toHex();
}

bool isSealed(const QFileInfo& file) {
    const QImage image(file.filePath(), "PNG");
    return !file.isSymLink() && !image.isNull() && image.text(sealKey) == sealOf(file.fileName(), image);
}

/// Returns the names of those that look like slides and are still there.
QStringList removeEarlierSlides(const QDir& folder, const QStringList& current) {
    static const QRegularExpression slideName(R"(^\d{2,4}-[a-z0-9]+-[a-z0-9-]+(_answer)?\.png$)");
    QStringList left;
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files, QDir::Name)) {
        if (!file.fileName().contains(slideName) || current.contains(file.fileName()))
            continue;
        if (!isSealed(file) || !file.isWritable() || !QFile::remove(file.filePath()))
            left << file.fileName();
    }
    return left;
}

} // namespace

void writeImageDeck(const Lecture& lecture, const QString& path, const DeckOptions& options) {
    const QDir folder(path);
    const int digits = std::max(2, static_cast<int>(asText(lecture.size()).size()));
    QStringList names;
    QByteArrayList images;
    forEachPage(lecture, options, [&](const Slide& slide, DeckPage page) {
        // An answer shares its question's number, so that the numbers stay those of the lecture's slides.
        const QString number = asText(page.position + 1).rightJustified(digits, '0');
        names << number + '-' + QString(slide.scene.step).replace('/', '-') +
                     (page.role == DeckPage::Role::Answer ? "_answer.png" : ".png");
        requireNotAnInput(folder.filePath(names.last()), options.inputs);
        QImage image = toImage(slide.figure, options.picture.value_or(PictureOptions{}));
        image.setText(sealKey, sealOf(names.last(), image));
        images << toPng(image);
    });
    const bool isNew = !folder.exists();
    if (!QDir().mkpath(folder.path()))
        throw Error("The folder %1 could not be made.", QDir::toNativeSeparators(folder.path()));
    try {
        saveFiles(folder.path(), names, images);
    } catch (const Error&) {
        if (isNew)
            QDir().rmdir(folder.path());
        throw;
    }
    if (const QStringList left = removeEarlierSlides(folder, names); !left.isEmpty() && options.tell)
        options.tell(i18n("The folder also holds numbered images that are not of this deck (%1, such as %2). "
                          "They were left as they are.",
                          left.size(), left.first()));
}

} // namespace attnlab
