#pragma once

// A model that is a folder has its whole path in memory, and in a file a path that starts at that file.

#include "ui/scene/scene.h"

namespace attnlab {

/// By any system's spelling, since a lecture may come from another.
bool isAbsolutePath(const QString& name);

/// Whether the scene's figure depends on Scene::model.
bool usesModel(const Scene& scene);

/// A scene's JSON for a lecture: it names no folder that it doesn't use, and the others by whole paths.
QJsonObject withOnlyUsedFolders(const Scene& scene);

/// A scene's JSON with its folders relative to `file`.
QJsonObject withFoldersRelativeTo(const QString& file, const QJsonObject& scene);
/// The way back. A name is looked for beside `file`, then in the working folder, and else left as a name.
QJsonObject withFoldersFoundFrom(const QString& file, const QJsonObject& scene);

} // namespace attnlab
