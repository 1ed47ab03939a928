#pragma once

#include "ui/library/hub/settings.h"

#include <QStringList>

#include <optional>

namespace attnlab {

/// "openai-community/gpt2" or "gpt2". Nothing that passes can lead out of the cache.
bool isHubName(const QString& name);
/// The same promise for one part of a path.
bool isPlainFileName(const QString& name);

/// CACHE/models--owner--name. Throws an Error if the name isn't one.
QString repositoryFolder(const QString& name, const HubSettings& settings);

/// The folder of a model whose main branch is whole in the cache. No network is used.
std::optional<QString> cachedModelFolder(const QString& name, const HubSettings& settings = hubSettings());
/// Whether a model that is otherwise whole was fetched without asking for its chat template.
bool mayLackChatTemplate(const QString& name, const HubSettings& settings = hubSettings());
/// What the cache has of a model that it can't give, as a sentence. Empty if it has nothing.
QString partlyCached(const QString& name, const HubSettings& settings);
/// The names of those whose architecture can be run.
QStringList cachedModels(const HubSettings& settings = hubSettings());

} // namespace attnlab
