#pragma once

#include "core/trace/imported.h"
#include "ui/scene/scene.h"

namespace attnlab {

// Attention computed elsewhere lives in the Scene, numbers and all, so that a saved lecture carries it.
// While it is there, Explore shows it in place of a model's run.

/// Read the file now, which may be slow and may throw Error, and return the edit that shows it.
Edit importAttention(const QString& path);
Edit importTokens(const QString& path);

/// The file's name; empty if the scene holds no import.
QString importName(const Scene& scene);
ImportedAttention importOf(const Scene& scene);

} // namespace attnlab
