#include "ui/library/pictures.h"

#include "ui/library/choices.h"
#include "ui/library/hub/cache.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/scene/picture_file.h"

#include <QFileInfo>

namespace attnlab {
namespace {

constexpr const char* pictureStep = "explore/picture";

Cost costOfPicture(const Picture& picture) {
    return {picture.rgb->size()};
}

bool readsPictures(const QString& name) {
    try {
        const std::optional<QString> folder = modelFolder(name);
        return folder && QFileInfo::exists(*folder + "/preprocessor_config.json") &&
               openModel(name)->info().picture;
    } catch (const Error&) {
        return false; // The figure of a model that won't open says why.
    }
}

std::optional<Picture> shownPicture(const Scene& scene) {
    if (!scene.picture || scene.chapter() != "explore")
        return std::nullopt;
    if (!scene.import() && readsPictures(scene.model))
        return preparedFor(scene.model, *scene.picture);
    // A slide whose model is missing on this machine keeps its picture.
    const bool modelIsMissing = !scene.import() && !modelFolder(scene.model);
    if (scene.step == pictureStep || modelIsMissing)
        return scene.picture->prepared ? *scene.picture : reducedForShowing(*scene.picture);
    return std::nullopt;
}

} // namespace

Edit showPicture(const Picture& picture, const QString& path) {
    const QStringList downloaded = cachedModels();
    const auto reader = std::ranges::find_if(downloaded, readsPictures);
    return [picture, path, usual = reader == downloaded.end() ? QString() : *reader](Scene& scene) {
        const bool reads = !scene.import() && readsPictures(scene.model);
        if (!reads || !scene.picture || scene.chapter() != "explore")
            scene.setStep(pictureStep);
        if (!reads && !scene.import() && !usual.isEmpty())
            chooseModel(scene, usual);
        scene.picture = picture;
        scene.pictureFile = {path};
    };
}

Picture preparedFor(const QString& model, const Picture& picture) {
    const ModelPtr reader = openModel(model);
    const std::optional<PictureInput>& input = reader->info().picture;
    if (!input)
        throw Error("%1 reads text, not pictures.", reader->info().name);
    return remembered(
        keyOf(reader, picture.rgb, picture.prepared), [&] { return prepare(picture, *input); },
        costOfPicture);
}

Picture reducedForShowing(const Picture& picture) {
    constexpr int largest = 640;
    if (std::max(picture.width, picture.height) <= largest)
        return picture;
    const QSize size =
        QSize(picture.width, picture.height).scaled(largest, largest, Qt::KeepAspectRatio).expandedTo({1, 1});
    return remembered(
        keyOf(picture.rgb),
        [&] { return resized(picture, size.width(), size.height(), Resampling::Bilinear); }, costOfPicture);
}

QJsonObject shownPictureJson(const Scene& scene) {
    const std::optional<Picture> shown = shownPicture(scene);
    if (!shown)
        return {};
    return remembered(
        keyOf(shown->rgb, shown->prepared), [&] { return pictureJson(*shown); },
        [&](const QJsonObject&) { return costOfPicture(*shown); });
}

} // namespace attnlab
