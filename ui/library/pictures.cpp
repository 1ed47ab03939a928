#include "ui/library/pictures.h"

#include "ui/library/choices.h"
#include "ui/library/hub/cache.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/scene/picture_file.h"
#include "ui/scene/sources.h"
#include "ui/words/resources.h"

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

bool isOnPictureLesson(const Scene& scene) {
    return checkpointUse(scene.step) == CheckpointUse::Pictures;
}

std::optional<Picture> shownPicture(const Scene& scene) {
    if (!scene.picture || (scene.chapter() != "explore" && !isOnPictureLesson(scene)))
        return std::nullopt;
    if (!scene.import() && readsPictures(scene.model))
        return preparedFor(scene.model, *scene.picture);
    // A slide whose model is missing on this machine keeps its picture.
    const bool modelIsMissing = !scene.import() && !modelFolder(scene.model);
    if (scene.step == pictureStep || modelIsMissing)
        return scene.picture->prepared ? *scene.picture : reducedForShowing(*scene.picture);
    return isOnPictureLesson(scene) ? std::optional(preparedFor(tinyPictureModel, *scene.picture))
                                    : std::nullopt;
}

} // namespace

QList<Option> samplePictures() {
    return {{"ankle-boot", I18N_NOOP("ankle boot")},
            {"bag", I18N_NOOP("bag")},
            {"coat", I18N_NOOP("coat")},
            {"dress", I18N_NOOP("dress")},
            {"pullover", I18N_NOOP("pullover")},
            {"sandal", I18N_NOOP("sandal")},
            {"shirt", I18N_NOOP("shirt")},
            {"sneaker", I18N_NOOP("sneaker")},
            {"t-shirt", I18N_NOOP("T-shirt")},
            {"trousers", I18N_NOOP("trousers")}};
}

Picture samplePicture(int index) {
    const QString path = resourcePath("pictures/fashion/" + samplePictures().at(index).name + ".png");
    return remembered(
        keyOf(index), [&] { return readPicture(path); }, costOfPicture);
}

QString sampleCredit() {
    return i18n("picture: Fashion-MNIST, Zalando Research");
}

Edit showPicture(const Picture& picture, const QString& path) {
    const QStringList downloaded = cachedModels();
    const auto reader = std::ranges::find_if(downloaded, readsPictures);
    return [picture, path,
            usual = reader == downloaded.end() ? QString(tinyPictureModel) : *reader](Scene& scene) {
        scene.picture = picture;
        scene.pictureFile = {path};
        if (isOnPictureLesson(scene))
            return;
        const bool reads = !scene.import() && readsPictures(scene.model);
        if (!reads || scene.chapter() != "explore")
            scene.setStep(pictureStep);
        if (!reads && !scene.import())
            chooseModel(scene, usual);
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
