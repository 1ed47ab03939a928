#include "ui/hub/cache.h"

#include "core/families/supported.h"
#include "ui/scene/i18n.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace attnlab {
namespace {

/// Empty if it can't be read.
QByteArray smallCachedFile(const QString& path) {
    constexpr qint64 most = 64 << 20;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.read(most) : QByteArray();
}

/// The oldest models are known both with and without their owner, and may be cached either way.
QStringList spellingsOf(const QString& name) {
    static const QList<std::pair<QString, QString>> owners = {
        {"gpt2", "openai-community"}, {"bert-", "google-bert"},       {"distil", "distilbert"},
        {"roberta-", "FacebookAI"},   {"xlm-roberta-", "FacebookAI"}, {"t5-", "google-t5"}};
    const QString bare = name.section('/', -1);
    for (const auto& [start, owner] : owners) {
        const QString full = owner + '/' + bare;
        if (bare.startsWith(start) && (name == bare || name == full))
            return {name, name == bare ? full : bare};
    }
    return {name};
}

bool snapshotIsWhole(const QDir& snapshot) {
    const auto hasAll = [&](const QStringList& files) {
        return std::ranges::all_of(files, [&](const QString& file) { return snapshot.exists(file); });
    };
    if (!snapshot.exists("config.json") || std::ranges::none_of(tokenizerFileSets, hasAll))
        return false;
    try {
        return snapshot.exists(singleWeightsFile) ||
               hasAll(shardsIn(smallCachedFile(snapshot.filePath(weightsIndexFile))));
    } catch (const Error&) {
        return false;
    }
}

/// The snapshot of the main branch, or else the newest whole one: a class offline needs any that works.
std::optional<QString> wholeSnapshot(const QString& repository) {
    const QDir snapshots(repository + "/snapshots");
    QStringList commits = snapshots.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time);
    commits.prepend(QString::fromLatin1(smallCachedFile(repository + "/refs/main")).trimmed());
    for (const QString& commit : commits)
        if (isPlainFileName(commit) && snapshotIsWhole(snapshots.filePath(commit)))
            return snapshots.filePath(commit);
    return std::nullopt;
}

} // namespace

bool isPlainFileName(const QString& name) {
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_][A-Za-z0-9_.\-]{0,127}\z)");
    return plain.match(name).hasMatch() && !name.contains("..") && !name.endsWith('.');
}

bool isHubName(const QString& name) {
    const QStringList parts = name.split('/');
    return parts.size() <= 2 && std::ranges::all_of(parts, isPlainFileName) && !name.contains("--");
}

QString repositoryFolder(const QString& name, const HubSettings& settings) {
    if (!isHubName(name))
        throw Error("“%1” is neither a folder nor a model's name, such as openai-community/gpt2.", name);
    return settings.cache + "/models--" + QString(name).replace('/', "--");
}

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

std::optional<QString> cachedModelFolder(const QString& name, const HubSettings& settings) {
    if (!isHubName(name))
        return std::nullopt;
    for (const QString& spelling : spellingsOf(name))
        if (auto snapshot = wholeSnapshot(repositoryFolder(spelling, settings)))
            return snapshot;
    return std::nullopt;
}

QStringList cachedModels(const HubSettings& settings) {
    QStringList names;
    for (const QString& folder :
         QDir(settings.cache).entryList({"models--*"}, QDir::Dirs, QDir::Name | QDir::IgnoreCase)) {
        const QString name = folder.section("--", 1).replace("--", "/");
        const std::optional<QString> snapshot = cachedModelFolder(name, settings);
        try {
            if (!snapshot)
                continue;
            requireSupportedConfig(smallCachedFile(*snapshot + "/config.json"));
            names.append(name);
        } catch (const Error&) {
            // The cache is shared with other programs, whose models are no concern here.
        }
    }
    return names;
}

void requireSupportedConfig(const QByteArray& config) {
    requireSupportedFamily(QJsonDocument::fromJson(config)["model_type"].toString().toStdString());
}

} // namespace attnlab
