#pragma once

#include "ui/scene/scene.h"

namespace attnlab {

QJsonObject toJson(const Scene& scene);

/// Fields left out take their defaults. Throws an Error that names a field of the wrong form.
Scene sceneFromJson(const QJsonObject& json);

/// The object in a lecture or a scene file. Throws an Error that names the file and the fault.
QJsonObject readJsonFile(const QString& path);

} // namespace attnlab
