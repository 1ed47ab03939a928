#include "ui/export/inputs.h"

#include "ui/library/hub/snapshot.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QDir>

namespace attnlab {

QStringList filesOfModel(const QString& name) {
    const QString folder = modelFolder(name).value_or(QString());
    if (folder.isEmpty())
        return {};
    // Not all of the folder, where a user may well keep the model's traces and figures too.
    QStringList patterns{"config.json",      "*_config.json", "*.safetensors",
                         "*vocab*.txt",      "*vocab*.json",  weightsIndexFile,
                         "*.model",          "*.vocab",       "special_tokens_map.json",
                         "added_tokens.json"};
    for (const QStringList& names : tokenizerFileSets)
        patterns += names;
    QStringList files;
    for (const QFileInfo& file : QDir(folder).entryInfoList(patterns, QDir::Files))
        files << file.filePath();
    return files;
}

void requireNotAnInput(const QString& output, const QStringList& inputs) {
    std::error_code absent;
    for (const QString& input : inputs)
        if (std::filesystem::equivalent(toPath(output), toPath(input), absent))
            throw Error("Writing %1 would replace %2, which is read to make it. Choose another name.",
                        QDir::toNativeSeparators(output), QDir::toNativeSeparators(input));
}

} // namespace attnlab
