#include "core/families/machine_memory.h"
#include "core/families/supported.h"
#include "ui/library/hub/cache.h"
#include "ui/library/hub/repository.h"
#include "ui/library/hub/snapshot.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

/// Empty unless all are there.
QList<HubFile> findAllOnHub(HubRepository& repository, const QStringList& names) {
    QList<HubFile> files;
    for (const QString& name : names) {
        const std::optional<HubFile> file = repository.find(name);
        if (!file)
            return {};
        files.append(*file);
    }
    return files;
}

QList<HubFile> weightsOnHub(HubRepository& repository, const QString& name) {
    if (const auto single = repository.find(singleWeightsFile))
        return {*single};
    if (const auto index = repository.find(weightsIndexFile)) {
        const QList<HubFile> shards = findAllOnHub(repository, shardsIn(repository.readSmall(*index)));
        if (shards.isEmpty())
            throw Error("%1 lacks a file of weights that its index names.", name);
        return QList{*index} + shards;
    }
    if (repository.find("pytorch_model.bin") || repository.find("pytorch_model.bin.index.json"))
        throw Error(
            "%1 has only pickled weights (pytorch_model.bin), and opening a pickle can run any code. Convert "
            "it in Python with AutoModel.from_pretrained(name).save_pretrained(folder), and the same for "
            "AutoTokenizer, then open that folder.",
            name);
    throw Error("%1 has no weights in the safetensors format.", name);
}

QList<HubFile> tokenizerOnHub(HubRepository& repository, const QString& name) {
    for (const QStringList& names : tokenizerFileSets)
        if (QList<HubFile> files = findAllOnHub(repository, names); !files.isEmpty())
            return files;
    throw Error("%1 has no tokenizer.json, vocab.json, vocab.txt or spiece.model.", name);
}

} // namespace

DownloadPlan planDownload(const QString& name, const HubSettings& settings, const StopRequested& stop) {
    HubRepository repository(name, {}, settings, stop);
    const std::optional<HubFile> config = repository.find("config.json");
    if (!config && repository.isKnownToExist())
        throw Error(
            "%1 has no config.json, so it is not a whole model in the format of transformers. For a GGUF "
            "file or a LoRA adapter, open the model that it was made from.",
            name);
    if (!config)
        repository.refuseAsUnknown();
    requireLoadableConfig(repository.readSmall(*config).toStdString(), name.toStdString());
    const QList<HubFile> weights = weightsOnHub(repository, name);
    std::uint64_t weightBytes = 0;
    for (const HubFile& file : weights)
        weightBytes += static_cast<std::uint64_t>(file.size);
    requireMemoryFor(name.toStdString(), weightBytes);

    DownloadPlan plan{.name = name, .commit = repository.commit(), .files = {*config}};
    for (const char* optional :
         {"generation_config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"})
        plan.files += findAllOnHub(repository, {optional});
    plan.files += findAllOnHub(repository, {chatTemplateFile});
    plan.files += tokenizerOnHub(repository, name) + weights;
    plan.absent = repository.absent();
    for (const HubFile& file : plan.files) {
        plan.totalBytes += file.size;
        plan.missingBytes += file.size - repository.cachedBytes(file);
    }
    return plan;
}

} // namespace attnlab
