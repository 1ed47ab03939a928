#pragma once

#include "core/trace/imported.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// Attention that was computed elsewhere, numbers and all.
struct Import {
    QJsonObject json;
};

/// What is saved of a scene's import. Its numbers are the one string "data", which slides can share.
QJsonObject importJson(const Scene& scene);
/// Equal JSON gives the same pointer for as long as that is in use, so scenes that were saved compare equal.
ImportPtr importFromJson(const QJsonObject& json);
/// Takes an import out of the controls of a scene in format 1. Null if they hold none.
ImportPtr importOfFormat1(QJsonObject& controls);

/// Read the file now, which may be slow and may throw Error, and return the edit that shows it.
Edit importAttention(const QString& path, const TextOptions& options = {});
Edit importTokens(const QString& path, const TextOptions& options = {});

/// The file's name; empty if the scene holds no import.
QString importName(const Scene& scene);
ImportedAttention importOf(const Scene& scene);

} // namespace attnlab
