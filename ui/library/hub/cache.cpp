#include "ui/library/hub/cache.h"

#include "core/families/supported.h"
#include "ui/library/hub/snapshot.h"
#include "ui/words/i18n.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

namespace attnlab {
namespace {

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

std::optional<QString> cachedModelFolder(const QString& name, const HubSettings& settings) {
    if (!isHubName(name))
        return std::nullopt;
    for (const QString& spelling : spellingsOf(name))
        if (const auto snapshot = Snapshot::ofMain(repositoryFolder(spelling, settings));
            snapshot && snapshot->missingFiles().isEmpty())
            return snapshot->folder();
    return std::nullopt;
}

bool mayLackChatTemplate(const QString& name, const HubSettings& settings) {
    const std::optional<QString> folder = cachedModelFolder(name, settings);
    return folder && Snapshot(folder->section('/', 0, -3), folder->section('/', -1)).mayLackChatTemplate();
}

QString partlyCached(const QString& name, const HubSettings& settings) {
    for (const QString& spelling : spellingsOf(name)) {
        const QString repository = repositoryFolder(spelling, settings);
        if (const auto snapshot = Snapshot::ofMain(repository);
            snapshot && !snapshot->missingFiles().isEmpty())
            return i18n("The cache has only part of %1: %2 lacks %3.", name, snapshot->folder(),
                        snapshot->missingFiles().join(", "));
        if (const QDir snapshots(repository + "/snapshots"); snapshots.exists() && !snapshots.isEmpty())
            return i18n(
                "The cache has only other revisions of %1 than main. To use one, open its folder in %2.",
                name, snapshots.path());
    }
    return {};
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
            requireLoadableConfig(smallCachedFile(*snapshot + "/config.json").toStdString(),
                                  name.toStdString());
            names.append(name);
        } catch (const Error&) {
            // The cache is shared with other programs, whose models are no concern here.
        }
    }
    return names;
}

} // namespace attnlab
