#pragma once

#include "ui/scene/scene.h"

#include <QJsonDocument>

namespace attnlab {

// The format is described in docs/lecture-files.md.
constexpr int sceneVersion = 2;

QJsonObject toJson(const Scene& scene);

/// Of any version up to this one. Fields left out take their defaults. Throws an Error that names a field
/// that is unknown or of the wrong form.
Scene sceneFromJson(const QJsonObject& json);

/// A scene file. A model that is a folder is looked for beside it first. Throws Error.
Scene readScene(const QString& path);

/// The object in a lecture or a scene file. Throws an Error that names the file and the fault.
QJsonObject readJsonFile(const QString& path);

/// As QJsonDocument::fromJson, which would drop U+FEFF from the start of a string.
QJsonDocument parseJson(QByteArray text, QJsonParseError* fault = nullptr);

} // namespace attnlab
