#include "ui/scene/models.h"

#include "core/families/model_files.h"
#include "ui/library/hub/cache.h"
#include "ui/scene/recent.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QFileInfo>

namespace attnlab {

QString BundledModel::name() const {
    static const char* const suffixes[] = {"-seq2seq", "-attention", "-transformer"};
    return pair + suffixes[static_cast<int>(architecture)];
}

QString BundledModel::title() const {
    return architectureTitle(architecture) + " · " + pairTitle(pair);
}

QStringList languagePairs() {
    return {"zh-en", "en-fr"};
}

QString pairTitle(const QString& pair) {
    return pair == "zh-en" ? i18n("Chinese → English") : i18n("English → French");
}

QString architectureTitle(Architecture architecture) {
    switch (architecture) {
    case Architecture::Seq2seq:
        return i18n("GRU without attention");
    case Architecture::Attention:
        return i18n("GRU with attention");
    case Architecture::Transformer:
        break;
    }
    return "Transformer";
}

QList<BundledModel> bundledModels() {
    QList<BundledModel> models;
    for (const QString& pair : languagePairs())
        for (auto architecture : {Architecture::Seq2seq, Architecture::Attention, Architecture::Transformer})
            models.append({pair, architecture});
    return models;
}

std::optional<BundledModel> bundledModel(const QString& name) {
    for (const BundledModel& model : bundledModels())
        if (model.name() == name)
            return model;
    return std::nullopt;
}

ModelPtr openModel(const QString& name, const StopRequested& stop) {
    using OpenModels = Recent<ModelFiles, ModelPtr>;
    static OpenModels bundled(bundledModels().size());
    static OpenModels others(2);
    const auto open = [&](OpenModels& models, const QString& folder) {
        return models.get(modelFilesIn(toPath(folder)), [&] { return loadModel(toPath(folder), stop); });
    };
    if (bundledModel(name))
        return open(bundled, resourcePath("models/" + name));
    if (QFileInfo(name).isDir())
        return open(others, name);
    if (const std::optional<QString> folder = cachedModelFolder(name))
        return open(others, *folder);
    if (needsDownload(name))
        throw Error("%1 has not been downloaded. Choose “Open by name…” in Explore’s list of models.", name);
    throw Error("There is no model named “%1”. “attnlab models” lists the available ones.", name);
}

bool needsDownload(const QString& name) {
    // A slip in a bundled name is no reason to wait for the network.
    const bool bundled =
        !name.contains('/') &&
        std::ranges::any_of(languagePairs(), [&](const QString& pair) { return name.startsWith(pair); });
    return !bundled && isHubName(name) && !QFileInfo::exists(name) && !cachedModelFolder(name);
}

} // namespace attnlab
