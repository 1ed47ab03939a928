#pragma once

// A Scene's JSON, with what that needs from the Library: an import's numbers, and the packs' defaults.

#include "ui/library/choices.h"
#include "ui/library/json_file.h"
#include "ui/scene/scene_format.h"

namespace attnlab {

/// Throws an Error if the scene's import can't be saved.
QJsonObject toJson(const Scene& scene);

/// Of any version up to this one. Fields left out take their defaults. Throws an Error that names a field
/// that is unknown or of the wrong form.
Scene sceneFromJson(const QJsonObject& json);

/// A scene file. A model that is a folder is looked for beside it first. Throws Error.
Scene readScene(const QString& path);

} // namespace attnlab
