#pragma once

#include "ui/hub/settings.h"

#include <QStringList>

#include <optional>

namespace attnlab {

/// The files that make a tokenizer, best first. Any one of the sets will do.
inline const QList<QStringList> tokenizerFileSets = {
    {"tokenizer.json"}, {"vocab.json", "merges.txt"}, {"vocab.txt"}, {"spiece.model"}};
inline const QString singleWeightsFile = "model.safetensors";
inline const QString weightsIndexFile = "model.safetensors.index.json";

/// "openai-community/gpt2" or "gpt2". Nothing that passes can lead out of the cache.
bool isHubName(const QString& name);
/// The same promise for one part of a path.
bool isPlainFileName(const QString& name);

/// CACHE/models--owner--name. Throws an Error if the name isn't one.
QString repositoryFolder(const QString& name, const HubSettings& settings);
/// The files that an index spreads the weights over. Throws an Error if one isn't a plain name.
QStringList shardsIn(const QByteArray& index);

/// The folder of a model whose config, tokenizer and weights are all in the cache. No network is used.
std::optional<QString> cachedModelFolder(const QString& name, const HubSettings& settings = hubSettings());
/// The names of those whose architecture can be run.
QStringList cachedModels(const HubSettings& settings = hubSettings());

/// Throws an Error if a config.json's model_type isn't supported.
void requireSupportedConfig(const QByteArray& config);

} // namespace attnlab
