#pragma once

#include "core/formats/imported/imported.h"
#include "core/formats/imported/trace.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// Attention that was computed elsewhere, and what is chosen of it.
struct Import {
    QString name; ///< The file's, without its path.
    ImportChoice choice;
    std::optional<ImportedAttention> file; ///< If it was opened here.
    QString data;                          ///< Otherwise: its numbers, as they were saved.
    QJsonObject json;                      ///< What it was read from, while saving would write the same.
};

/// What is saved of a scene's import: one batch item of one array, with all its heads if they are small, or
/// else those that the view draws. Its numbers are the one string "data", which slides can share. Throws an
/// Error if even those are too large, or can't be read.
QJsonObject importJson(const Scene& scene);
/// Equal JSON gives the same pointer for as long as that is in use, so scenes that were saved compare equal.
ImportPtr importFromJson(const QJsonObject& json);
/// Takes an import out of the controls of a scene in format 1. It keeps all that was stored. Null if they
/// hold none.
ImportPtr importOfFormat1(QJsonObject& controls);

/// Read the file now, which may be slow and may throw Error, and return the edit that shows it.
Edit importAttention(const QString& path, const TextOptions& options = {});
Edit importTokens(const QString& path, const TextOptions& options = {});
/// Also drops the chosen head and the pin, if the array or its axes change.
void changeImport(Scene& scene, const std::function<void(ImportChoice&)>& change);

/// The file's name; empty if the scene holds no import.
QString importName(const Scene& scene);
ImportedAttention importOf(const Scene& scene);
/// The same trace each time, so that what is derived from it can be remembered too.
std::shared_ptr<const ImportedTrace> traceOfImport(const Scene& scene);

} // namespace attnlab
