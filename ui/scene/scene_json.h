#pragma once

#include "ui/scene/scene.h"

#include <QJsonDocument>

namespace attnlab {

QJsonObject toJson(const Scene& scene);

/// Fields left out take their defaults. Throws an Error that names a field of the wrong form.
Scene sceneFromJson(const QJsonObject& json);

/// The object in a lecture or a scene file. Throws an Error that names the file and the fault.
QJsonObject readJsonFile(const QString& path);

/// As QJsonDocument::fromJson, which would drop U+FEFF from the start of a string.
QJsonDocument parseJson(QByteArray text, QJsonParseError* fault = nullptr);

} // namespace attnlab
