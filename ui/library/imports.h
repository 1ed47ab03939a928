#pragma once

#include "core/formats/imported/trace.h"
#include "ui/scene/import.h"

namespace attnlab {

/// What is saved of a scene's import: one batch item of one array, with all its heads if they are small, or
/// else those that the view draws. Its numbers are the one string "data", which slides can share. Throws an
/// Error if even those are too large, or can't be read.
QJsonObject importJson(const Scene& scene);
/// An OldImportReader. It keeps all that was stored.
QJsonObject importOfFormat1(QJsonObject& controls);

/// Read the file now, which may be slow and may throw Error, and return the edit that shows it.
Edit importAttention(const QString& path, const TextOptions& options = {});
Edit importTokens(const QString& path, const TextOptions& options = {});

ImportedAttention importOf(const Scene& scene);
/// The same trace each time, so that what is derived from it can be remembered too.
std::shared_ptr<const ImportedTrace> traceOfImport(const Scene& scene);

} // namespace attnlab
