#include "ui/export/decks/deck.h"

#include "core/io/files.h"
#include "ui/export/decks/writers.h"
#include "ui/scene/i18n.h"
#include "ui/scene/resources.h"

#include <QDir>

namespace attnlab {
namespace {

void writeNumberedImages(const Lecture& lecture, const QDir& folder, const DeckOptions& options) {
    const int digits = std::max(2, static_cast<int>(asText(lecture.size()).size()));
    QList<std::pair<QString, QByteArray>> images;
    forEachSlide(lecture, options, {options.theme}, [&](const Slide& slide, int position) {
        const QString number = asText(position + 1).rightJustified(digits, '0');
        images.append({number + '-' + QString(slide.scene.step).replace('/', '-') + ".png",
                       toPng(slide.figure, options.picture.value_or(PictureOptions{}))});
    });
    std::vector<FileContent> files;
    for (const auto& [name, png] : images)
        files.push_back(
            {toPath(folder.filePath(name)), {png.constData(), static_cast<std::size_t>(png.size())}});
    const bool isNew = !folder.exists();
    if (!QDir().mkpath(folder.path()))
        throw Error("The folder %1 could not be made.", QDir::toNativeSeparators(folder.path()));
    try {
        writeFiles(files);
    } catch (const Error&) {
        if (isNew)
            QDir().rmdir(folder.path());
        throw;
    }
}

} // namespace

void forEachSlide(const Lecture& lecture, const DeckOptions& options, const Look& look,
                  const std::function<void(const Slide&, int position)>& use) {
    for (int position = 0; position < lecture.size(); ++position) {
        throwIfStopped(options.stop);
        try {
            const Waypoint waypoint{atRest(lecture.slides[position].scene()), position};
            use(buildSlideAt(waypoint, lecture, look, options.stop), position);
        } catch (const Error& failure) {
            throw Error("Slide %1: %2", position + 1, describe(failure));
        }
        if (options.progress)
            options.progress(position + 1, lecture.size());
    }
    throwIfStopped(options.stop);
}

void exportDeck(const Lecture& lecture, const QString& path, const DeckOptions& options) {
    const QFileInfo file(path);
    const QString format = file.suffix().toLower();
    if (lecture.slides.isEmpty())
        throw Error("The lecture has no slides yet.");
    if (file.isDir() || format.isEmpty())
        return writeNumberedImages(lecture, path, options);
    if (format != "pdf" && format != "pptx" && format != "gif")
        throw Error("The name “%1” should end in .pdf, .pptx or .gif, or be a folder for images.", path);
    if (!file.dir().exists())
        throw Error("The folder %1 doesn’t exist.", QDir::toNativeSeparators(file.path()));
    const auto write = format == "pdf" ? pdfDeck : format == "pptx" ? pptxDeck : gifDeck;
    writeFile(toPath(path), write(lecture, options));
}

} // namespace attnlab
