#pragma once

#include "ui/scene/scene.h"

namespace attnlab {

QJsonObject toJson(const Scene& scene);

/// Fields left out take their defaults. Throws an Error that names a field of the wrong form.
Scene sceneFromJson(const QJsonObject& json);

/// Reads a file that holds one JSON object; `what` names it in errors.
QJsonObject parseJsonObject(const QByteArray& text, const QString& what);

} // namespace attnlab
