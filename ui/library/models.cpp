#include "ui/library/models.h"

#include "core/families/model_files.h"
#include "ui/library/hub/cache.h"
#include "ui/library/library.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QDir>

namespace attnlab {
namespace {

using FilesByName = std::map<std::filesystem::path, FileIdentity>;

/// A checkpoint's weights are mapped, so the system drops them as it needs to, and its tokenizer is what
/// counts. A bundled model's are copied.
std::size_t bytesOfModel(const Model& model, const FilesByName& files) {
    constexpr std::size_t parsedPerByte = 8;
    constexpr std::size_t forMapping = std::size_t{16} << 20;
    std::size_t bytes = model.info().family.empty() ? model.info().parameters * sizeof(float) : forMapping;
    for (const auto& [name, identity] : files)
        if (name.extension() != ".safetensors")
            bytes += parsedPerByte * identity.size;
    return bytes;
}

} // namespace

QString BundledModel::name() const {
    static const char* const suffixes[] = {"-seq2seq", "-attention", "-transformer"};
    return pair + (pocket ? "-pocket" : suffixes[static_cast<int>(architecture)]);
}

QString BundledModel::kindTitle() const {
    switch (architecture) {
    case Architecture::Seq2seq:
        return i18n("GRU without attention");
    case Architecture::Attention:
        return i18n("GRU with attention");
    case Architecture::Transformer:
        break;
    }
    return pocket ? i18n("Pocket Transformer") : "Transformer";
}

QString BundledModel::title() const {
    return kindTitle() + " · " + pairTitle(pair);
}

QString BundledModel::folder() const {
    const QString inPack = languagePack(pair).folder + '/' + name();
    return QFileInfo(inPack).isDir() ? inPack : resourcePath("models/" + name());
}

const QList<BundledModel>& bundledModels() {
    static const QList<BundledModel> all = [] {
        QList<BundledModel> models;
        for (const QString& pair : languagePairs())
            for (const BundledModel& model :
                 {BundledModel{pair, Architecture::Seq2seq}, BundledModel{pair, Architecture::Attention},
                  BundledModel{pair}, BundledModel::pocketOf(pair)})
                if (QFileInfo(model.folder()).isDir())
                    models << model;
        return models;
    }();
    return all;
}

std::optional<BundledModel> bundledModel(const QString& name) {
    for (const BundledModel& model : bundledModels())
        if (model.name() == name)
            return model;
    return std::nullopt;
}

QList<TinyModel> tinyModels() {
    return {{"tiny-gpt", i18n("Tiny GPT · continues a text")},
            {"tiny-bert", i18n("Tiny BERT · fills a blank")},
            {"tiny-vit", i18n("Tiny ViT · names a piece of clothing")}};
}

bool isTinyModel(const QString& name) {
    return std::ranges::count(tinyModels(), name, &TinyModel::name) > 0;
}

QString trainingDataNote(const QString& model, const QString& text) {
    const std::optional<BundledModel> bundled = bundledModel(model);
    // A pocket model has sentences of its own.
    const bool trained = bundled && !bundled->pocket && languagePack(bundled->pair).wasTrainedOn(text);
    return trained ? i18n("a training sentence") : QString();
}

std::optional<QString> modelFolder(const QString& name) {
    if (const std::optional<BundledModel> bundled = bundledModel(name))
        return bundled->folder();
    if (isTinyModel(name))
        return resourcePath("models/" + name);
    return QFileInfo(name).isDir() ? name : cachedModelFolder(name);
}

ModelPtr openModel(const QString& name, const StopRequested& stop) {
    const std::optional<QString> folder = modelFolder(name);
    if (!folder && needsDownload(name))
        throw Error("%1 has not been downloaded. Choose “Open by name…” in Explore’s list of models.", name);
    if (!folder)
        throw Error("There is no model named “%1”. “attnlab models” lists the available ones.", name);
    FilesByName files;
    for (const auto& [path, identity] : modelFilesIn(toPath(*folder)))
        files[path.filename()] = identity;
    // A model is named after its folder, and that is all of the path that matters.
    return remembered(
        keyOf(files, QDir(QDir(*folder).absolutePath()).dirName()),
        [&] { return loadModel(toPath(*folder), stop); },
        [&](const Model& model) { return Cost{bytesOfModel(model, files)}; });
}

bool needsDownload(const QString& name) {
    // A slip in a bundled name is no reason to wait for the network.
    const bool bundled =
        !name.contains('/') &&
        std::ranges::any_of(languagePairs(), [&](const QString& pair) { return name.startsWith(pair); });
    return !bundled && !isTinyModel(name) && isHubName(name) && !QFileInfo::exists(name) &&
           !cachedModelFolder(name);
}

} // namespace attnlab
