#pragma once

// The format is described in docs/lecture-files.md. Most callers want ui/library/scene_files.h.

#include "ui/scene/scene.h"

namespace attnlab {

constexpr int sceneVersion = 2;

/// `savedImport` stands for the scene's import, if it has one. The picture is left to the caller.
QJsonObject writeSceneFields(const Scene& scene, const QJsonObject& savedImport);

/// Takes an import out of the controls of format 1, and gives it as format 2 saves it; empty if there is
/// none.
using OldImportReader = std::function<QJsonObject(QJsonObject& controls)>;

/// Of any version up to this one. A pair, model or text that is left out stays empty. Throws an Error that
/// names a field that is unknown or of the wrong form.
Scene readSceneFields(const QJsonObject& json, const OldImportReader& takeOldImport);

} // namespace attnlab
