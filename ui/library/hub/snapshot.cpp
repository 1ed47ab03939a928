#include "ui/library/hub/snapshot.h"

#include "ui/library/hub/cache.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

#include <algorithm>

namespace attnlab {
namespace {

/// Among the absent files, it says that the record of them is complete.
const QString completeRecordMark = ".attnlab";

} // namespace

QStringList shardsIn(const QByteArray& index) {
    constexpr int most = 1024;
    QSet<QString> shards;
    const QJsonObject filesByTensor = QJsonDocument::fromJson(index)["weight_map"].toObject();
    for (const QJsonValue file : filesByTensor) {
        if (!isPlainFileName(file.toString()) || !file.toString().endsWith(".safetensors"))
            throw Error("%1 names “%2”, which is not a safetensors file beside it.", weightsIndexFile,
                        file.toString().left(80));
        shards.insert(file.toString());
    }
    if (shards.isEmpty() || shards.size() > most)
        throw Error("%1 must name 1 to %2 files of weights.", weightsIndexFile, most);
    QStringList sorted = shards.values();
    sorted.sort();
    return sorted;
}

QByteArray smallCachedFile(const QString& path) {
    constexpr qint64 most = 64 << 20;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(std::min(file.size(), most)) : QByteArray();
}

std::optional<Snapshot> Snapshot::ofMain(const QString& repository) {
    const QString commit = QString::fromLatin1(smallCachedFile(repository + "/refs/main")).trimmed();
    return isPlainFileName(commit) ? std::optional(Snapshot(repository, commit)) : std::nullopt;
}

QStringList Snapshot::missingFiles() const {
    const auto isThere = [this](const QString& file) { return has(file); };
    QStringList missing = QStringList("config.json") + weightFiles();
    if (std::ranges::none_of(tokenizerFileSets,
                             [&](const QStringList& files) { return std::ranges::all_of(files, isThere); }))
        missing << "tokenizer.json";
    missing.removeIf(isThere);
    if (missing.isEmpty() && wasFetchedAtOnce())
        return {};
    missing << unaccountedFor(influentialFiles());
    missing.removeDuplicates();
    return missing;
}

bool Snapshot::mayLackChatTemplate() const {
    const QByteArray config = smallCachedFile(folder() + "/tokenizer_config.json");
    return !QJsonDocument::fromJson(config).object().contains("chat_template") &&
           !unaccountedFor({chatTemplateFile}).isEmpty();
}

/// Those that are neither here nor known to be absent from the hub.
QStringList Snapshot::unaccountedFor(QStringList files) const {
    // Python lists the commit's files here when it fetches several by a pattern.
    const QJsonObject listed =
        QJsonDocument::fromJson(smallCachedFile(repository_ + "/trees/" + commit_ + ".json"))["files"]
            .toObject();
    files.removeIf([&](const QString& file) {
        return has(file) || QFileInfo::exists(absentFolder() + '/' + file) ||
               !(listed.isEmpty() || listed.contains(file));
    });
    return files;
}

void Snapshot::recordAbsent(const QStringList& files) const {
    QDir().mkpath(absentFolder());
    for (const QString& file : files + QStringList(completeRecordMark))
        saveFile(absentFolder() + '/' + file, {});
}

QStringList Snapshot::weightFiles() const {
    try {
        if (!has(singleWeightsFile) && has(weightsIndexFile))
            return shardsIn(smallCachedFile(folder() + '/' + weightsIndexFile));
    } catch (const Error&) {
        // A damaged index is no better than none.
    }
    return {singleWeightsFile};
}

/// Those that a model may lack, and that are read if it has them.
QStringList Snapshot::influentialFiles() const {
    const auto json = [this](const char* file) {
        return QJsonDocument::fromJson(smallCachedFile(folder() + '/' + file)).object();
    };
    if (json("config.json").contains("patch_size")) // It reads pictures.
        return {};
    QStringList files = {"tokenizer.json", "tokenizer_config.json"};
    if (!json("tokenizer_config.json").contains("added_tokens_decoder"))
        files << "special_tokens_map.json"
              << "added_tokens.json";
    // BERT and its kin write nothing, so Python never asks how they would.
    if (!json("config.json").value("model_type").toString().contains("bert"))
        files << "generation_config.json";
    return files;
}

/// Two kinds of download are whole and yet leave no record of what the hub lacks: Python's of a whole
/// repository, and those of this program's first release.
bool Snapshot::wasFetchedAtOnce() const {
    if (QFileInfo::exists(absentFolder() + '/' + completeRecordMark))
        return false;
    if (has(".gitattributes"))
        return true;
    // Python leaves a folder of locks or records, and writes refs/main before the weights, not after them.
    const QFileInfo repository(repository_);
    const bool touchedByPython = QFileInfo::exists(repository.path() + "/.locks/" + repository.fileName()) ||
                                 QFileInfo::exists(absentFolder());
    return !touchedByPython || QFileInfo(repository_ + "/refs/main").lastModified() >=
                                   QFileInfo(folder() + '/' + weightFiles().last()).lastModified();
}

} // namespace attnlab
